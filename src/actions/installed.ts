import { join } from 'node:path';
import { millisecondsInDay } from 'date-fns/constants';
import type { Context } from '../catalog/context.ts';
import { ABILITIES, type Ability } from '../claude/abilities.ts';
import { ifPresent, ignore, readJson, statIfPresent } from '../claude/disk.ts';
import { flagValues, parseFlags } from '../claude/flags.ts';
import { asString } from '../claude/json.ts';
import { askVersion, findProgram } from '../claude/program.ts';
import { isAtLeast } from '../claude/version.ts';
import { Failure } from '../session/failure.ts';
import { writeAtomically } from '../vault/atomic.ts';

export interface Installed {
  path: string;
  /** Null if `--version` names none. */
  version: string | null;
}

/** Null if it is not installed. The version is kept while the program's file stays the same, but only for a day: it may be a shim. */
export function installedClaude({ host, config, vault }: Context, { fresh = false } = {}): Installed | null {
  const path = findProgram(config.claudeCommand, host);
  if (!path) return null;
  const args = flagValues(parseFlags(config.claudeArgs), '');
  const { ino, size, ctimeMs } = statIfPresent(path) ?? {};
  const identity = JSON.stringify([path, args, ino, size, ctimeMs, Math.floor(host.now() / millisecondsInDay)]);
  const file = join(vault.cache, 'claude-version.json');
  const known = fresh ? undefined : readJson(file, ignore);
  if (known?.identity === identity) return { path, version: asString(known.version) ?? null };
  const version = askVersion(path, args, host);
  if (version) ifPresent(file, () => writeAtomically(file, JSON.stringify({ identity, version }), { flush: false }), ignore);
  return { path, version };
}

/** The installed version, if it is known to be too old for this. A stored answer is never the reason for a no. */
export function tooOldFor(context: Context, ability: Ability): string | undefined {
  const check = (fresh: boolean): string | undefined => {
    const version = installedClaude(context, { fresh })?.version;
    return version && !isAtLeast(version, ABILITIES[ability].since) ? version : undefined;
  };
  return check(false) && check(true);
}

export function requireAbility(context: Context, ability: Ability, otherwise = ''): void {
  const version = tooOldFor(context, ability);
  const { since, what } = ABILITIES[ability];
  if (version)
    throw new Failure(`Claude Code ${version} cannot ${what}. That needs ${since} or later: run claude update${otherwise}.`);
}
