import { millisecondsInDay, millisecondsInHour } from 'date-fns/constants';
import * as v from 'valibot';
import { readJson } from '../claude/disk.ts';
import { Failure } from '../session/failure.ts';
import { DURATION_HINT, parseDuration } from '../session/quantity.ts';
import type { Vault } from './vault.ts';

/** The user's `config.json`, with durations in milliseconds. */
export interface Config {
  maxAge: number;
  staleAfter: number;
  trashFor: number;
  claudeCommand: string;
  claudeArgs: string[];
}

const DEFAULTS: Config = {
  maxAge: millisecondsInHour,
  staleAfter: 14 * millisecondsInDay,
  trashFor: 7 * millisecondsInDay,
  claudeCommand: 'claude',
  claudeArgs: [],
};

const NOT_A_DURATION = `must be a string with ${DURATION_HINT}`;
const NOT_A_LIST = 'must be a list of strings';
const Duration = v.pipe(
  v.string(NOT_A_DURATION),
  v.transform(parseDuration),
  v.number(NOT_A_DURATION),
  v.minValue(1, 'must be more than zero'),
);

const ConfigSchema = v.partial(
  v.strictObject(
    {
      maxAge: Duration,
      staleAfter: Duration,
      trashFor: Duration,
      claudeCommand: v.pipe(v.string('must be the name or path of a program'), v.nonEmpty('must not be empty')),
      claudeArgs: v.array(v.string(NOT_A_LIST), NOT_A_LIST),
    },
    `is not a setting; the settings are ${Object.keys(DEFAULTS).join(', ')}`,
  ),
);

export function readConfig({ configFile }: Vault): Config {
  const given = readJson(configFile, ({ message }) => {
    throw new Failure(`${configFile} cannot be read as JSON, which allows no comments or trailing commas: ${message}`);
  });
  const result = v.safeParse(ConfigSchema, given ?? {});
  if (result.success) return { ...DEFAULTS, ...result.output };
  throw new Failure(result.issues.map((issue) => `${configFile}: ${v.getDotPath(issue)} ${issue.message}.`).join('\n'));
}
