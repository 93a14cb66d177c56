import { messageOf } from '../session/failure.ts';
import { type Report, readBytes } from './disk.ts';
import { asObject, isObject, type JsonObject, parseObject } from './json.ts';

type Rule = [key: string, wanted: string, holds: (value: unknown) => boolean];

const ZERO_RETENTION = '0 does not mean "keep for ever": before 2.1.89 it stopped transcripts being saved. Use 3650.';

const isBoolean = (value: unknown): boolean => typeof value === 'boolean';

/** The part of Claude Code's schema that reprise knows. One wrong value makes Claude Code drop the whole file. */
const RULES: Rule[] = [
  ['cleanupPeriodDays', 'a whole number of at least 1', (value) => Number.isInteger(value) && Number(value) >= 1],
  ['env', 'an object', isObject],
  ['permissions', 'an object', isObject],
  ['permissions.allow', 'a list', Array.isArray],
  ['permissions.ask', 'a list', Array.isArray],
  ['permissions.deny', 'a list', Array.isArray],
  ['disabledMcpjsonServers', 'a list', Array.isArray],
  ['enabledMcpjsonServers', 'a list', Array.isArray],
  ['disableAllHooks', 'true or false', isBoolean],
  ['includeCoAuthoredBy', 'true or false', isBoolean],
  ['model', 'a string', (value) => typeof value === 'string'],
];

/** A settings file's values; undefined if it is absent or Claude Code would ignore it, which is reported. */
export function readSettingsFile(path: string, report: Report): JsonObject | undefined {
  const bytes = readBytes(path, report);
  if (!bytes) return undefined;
  try {
    // Claude Code takes UTF-16 here, and only here.
    return checkSettings(parseObject(bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8').trim()));
  } catch (error) {
    report({ path, message: `Claude Code ignores this whole file: ${messageOf(error)}` });
    return undefined;
  }
}

export function checkSettings(values: JsonObject | undefined): JsonObject | undefined {
  for (const [key, wanted, holds] of RULES) {
    const value = key.split('.').reduce<unknown>((parent, part) => asObject(parent)[part], values);
    if (value === undefined || holds(value)) continue;
    const advice = key === 'cleanupPeriodDays' && value === 0 ? ` ${ZERO_RETENTION}` : '';
    throw new Error(`${key} is ${JSON.stringify(value)}, and must be ${wanted}.${advice}`);
  }
  return values;
}
