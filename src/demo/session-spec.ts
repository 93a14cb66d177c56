import type { Project } from './project.ts';
import type { LogOptions, Row } from './row-log.ts';
import type { Transcript } from './transcript.ts';

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Milliseconds, or text such as `90s`, `5m`, `2h` or `20d`. */
export type Span = number | `${number}${'s' | 'm' | 'h' | 'd'}`;

export interface SessionSpec extends Omit<LogOptions, 'cwd' | 'at' | 'agentId'> {
  /** How the conversation ends; `empty` adds none, for a caller who writes it all. */
  state?: 'idle' | 'interrupted' | 'mid-tool' | 'cancelled' | 'failed' | 'deferred' | 'unavailable' | 'empty';
  name?: string;
  /** The generated title. */
  title?: string;
  /** Earlier turns. */
  before?: (transcript: Transcript) => unknown;
  prompt?: string;
  /** The answer, the API error, or the words ahead of a tool call. */
  reply?: string;
  /** A project, its name under `~/src`, or an absolute path. */
  project?: Project | string;
  /** The folder under `projects/`, when it is not the project's own. */
  slug?: string;
  /** The age of the newest conversation row, and of the file. */
  age?: Span;
  tool?: string;
  input?: Row;
  callId?: string;
  reason?: string;
  /** What the hook that deferred the call does when it is retried. */
  gate?: 'passes' | 'defers' | 'gone';
  /** False leaves out the rows that Claude Code writes as it exits. */
  exited?: boolean;
}

export function milliseconds(span: Span): number {
  return typeof span === 'number' ? span : Number.parseFloat(span) * (UNITS[span.slice(-1)] ?? Number.NaN);
}

export function isPending({ state }: SessionSpec): boolean {
  return state === 'deferred' || state === 'unavailable';
}

/** Writes the conversation that a spec describes. */
export function play(transcript: Transcript, spec: SessionSpec): void {
  const { state = 'idle', prompt = 'Fix the failing test', reply } = spec;
  if (spec.name !== undefined) transcript.name(spec.name);
  if (spec.permissionMode && !spec.headless) transcript.permissionMode(spec.permissionMode);
  spec.before?.(transcript);
  if (state !== 'empty') transcript.prompt(prompt);
  if (spec.title !== undefined) transcript.aiTitle(spec.title);
  if (state === 'idle') transcript.reply(reply ?? 'Done.');
  else if (state === 'failed') transcript.apiError(reply);
  else if (reply !== undefined) transcript.say(reply);
  if (state === 'cancelled') transcript.cancel();
  if (state !== 'mid-tool' && !isPending(spec)) return;
  const { tool = state === 'unavailable' ? 'mcp__jira__create_issue' : 'Bash' } = spec;
  transcript.call(tool, spec.input ?? (tool === 'Bash' ? { command: 'npm run deploy' } : {}), spec.callId);
  if (state === 'mid-tool') transcript.started();
  else transcript.deferAgain(spec.reason);
}
