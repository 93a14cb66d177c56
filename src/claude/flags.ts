import { resolve } from 'node:path';
import { type Report, readJson } from './disk.ts';
import { type JsonObject, parseObject } from './json.ts';
import type { Layer } from './settings.ts';
import { readSettingsFile } from './settings-file.ts';

/** One of Claude Code's flags with the arguments that follow it. */
export interface Flag {
  name: string;
  values: string[];
}

const ALIASES: Record<string, string> = { '--disallowed-tools': '--disallowedTools', '--allowed-tools': '--allowedTools' };

/** Groups arguments by flag. Arguments ahead of the first flag come under the name `''`. */
export function parseFlags(args: readonly string[]): Flag[] {
  const flags: Flag[] = [];
  for (const arg of args) {
    const [, name, value] = /^(--?[A-Za-z][\w-]*)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name) flags.push({ name: ALIASES[name] ?? name, values: value === undefined ? [] : [value] });
    else if (flags.length === 0) flags.push({ name: '', values: [arg] });
    else flags.at(-1)?.values.push(arg);
  }
  return flags;
}

/** The arguments that `parseFlags` reads as these flags. */
export function flagArguments(flags: Flag[]): string[] {
  return flags.flatMap(({ name, values }) => {
    if (name === '') return values;
    return values.some((value) => value.startsWith('-')) ? values.map((value) => `${name}=${value}`) : [name, ...values];
  });
}

export function flagValues(flags: Flag[], name: string): string[] {
  return flags.flatMap((flag) => (flag.name === name ? flag.values : []));
}

/** The layers in force once `--setting-sources` has thinned them and the last `--settings` has joined them. */
export function layersWithFlags(layers: Layer[], flags: Flag[], cwd: string, report: Report): Layer[] {
  const sources = flagValues(flags, '--setting-sources').at(-1)?.split(/ *, */);
  const given = flagValues(flags, '--settings').at(-1);
  const values = given ? (inlineJson(given, report) ?? readSettingsFile(resolve(cwd, given), report)) : undefined;
  return [
    ...layers.filter(({ scope }) => scope === 'managed'),
    ...(values ? [{ scope: 'flag' as const, path: '--settings', values }] : []),
    ...layers.filter(({ scope }) => scope !== 'managed' && (!sources || sources.includes(scope))),
  ];
}

/** What each `--mcp-config` holds. */
export function mcpConfigsOf(flags: Flag[], cwd: string, report: Report): JsonObject[] {
  return flagValues(flags, '--mcp-config').map(
    (given) => inlineJson(given, report) ?? readJson(resolve(cwd, given), report) ?? {},
  );
}

/** `--settings` and `--mcp-config` take either JSON or the path of a file. */
export function isInline(value: string): boolean {
  return value.trimStart().startsWith('{');
}

export function inlineJson(value: string, report: Report): JsonObject | undefined {
  if (!isInline(value)) return undefined;
  try {
    return parseObject(value);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    report({ path: "Claude Code's flags", message: 'The JSON given to --settings or --mcp-config is not valid.' });
    return {};
  }
}
