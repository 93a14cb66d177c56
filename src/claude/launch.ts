import { Failure, messageOf } from '../session/failure.ts';
import type { Venue } from './availability.ts';
import { type Flag, flagArguments, flagValues, inlineJson, isInline } from './flags.ts';
import type { Manner } from './given-flags.ts';
import { asObject, type JsonObject } from './json.ts';
import { checkSettings } from './settings-file.ts';

export const DROP_VARIABLE = 'CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL';
export const APPROVAL_VARIABLE = 'REPRISE_APPROVED_CALL';

const STREAMING = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
const MANNER_FLAGS = { terminal: [], headless: STREAMING, decision: [...STREAMING, '--permission-prompt-tool', 'stdio'] };
const MODE_FLAGS = ['--permission-mode', '--dangerously-skip-permissions'];

/** One start of Claude Code. */
export interface Launch {
  cwd: string;
  argv: string[];
  /** Only what reprise adds. */
  env: Record<string, string>;
  /** Private files that `argv` names, as content by path. */
  files: Record<string, string>;
}

export interface LaunchRequest {
  command: string;
  id: string;
  venue: Venue;
  manner: Manner;
  mode: string | null;
  env: Record<string, string>;
  /** Settings to lay over the user's. */
  settings?: JsonObject;
  /** The first message, in a terminal. */
  prompt?: string | undefined;
  /** Gives a new path for a private file. */
  scratch(): string;
}

export function buildLaunch(request: LaunchRequest): Launch {
  const { command, id, venue, manner, mode, env, prompt } = request;
  const files: Launch['files'] = {};
  // The user's JSON may hold secrets, and anyone can read a process's arguments.
  const hide = (value: string): string => {
    if (!isInline(value)) return value;
    const path = request.scratch();
    files[path] = value;
    return path;
  };
  const own = venue.flags.flatMap(({ name, values }): Flag[] => {
    if (name === '--settings') return [];
    if (name === '--mcp-config') for (const value of values) inlineJson(value, refuse);
    return [{ name, values: name === '--mcp-config' ? values.map(hide) : values }];
  });
  const settings = settingsArgument(request, hide);
  const argv = [
    command,
    ...flagArguments(own.filter(({ name }) => name === '')),
    ...['--resume', id, ...MANNER_FLAGS[manner]],
    ...flagArguments(own.filter(({ name }) => name !== '')),
    ...(mode && !own.some(({ name }) => MODE_FLAGS.includes(name)) ? ['--permission-mode', mode] : []),
    ...(settings ? ['--settings', settings] : []),
    // Even after `--`, a lone word such as `update` would be taken for one of Claude Code's commands.
    ...(prompt ? ['--', /^[a-z][a-z-]*$/.test(prompt) ? `${prompt} ` : prompt] : []),
  ];
  return { cwd: venue.cwd, argv, env, files };
}

/** However a prompt arrives, Claude Code runs one that begins with `/` as a command, and white space does not stop it. */
export function asPlainMessage(text: string): string {
  return /^\s*[/!]/.test(text) ? `Message:\n${text}` : text;
}

/** Variables go in `--settings` as well, which beats the settings files. Only the last one counts, so the user's is merged in. */
function settingsArgument({ venue, env, settings }: LaunchRequest, hide: (value: string) => string): string | undefined {
  const given = flagValues(venue.flags, '--settings').at(-1);
  const addsNothing = Object.keys({ ...env, ...settings }).length === 0;
  if (given === undefined) return addsNothing ? undefined : JSON.stringify({ ...settings, env });
  const theirs = inlineJson(given, refuse) ?? venue.layers.find(({ scope }) => scope === 'flag')?.values;
  if (!theirs) throw new Failure(`Claude Code would ignore ${given}, given to --settings: it is not a valid settings file.`);
  try {
    checkSettings(theirs);
  } catch (error) {
    throw new Failure(`Claude Code would ignore all of --settings: ${messageOf(error)}`);
  }
  return hide(addsNothing ? given : JSON.stringify({ ...theirs, ...settings, env: { ...asObject(theirs.env), ...env } }));
}

function refuse({ message }: { message: string }): never {
  throw new Failure(message);
}
