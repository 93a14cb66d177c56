import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { statIfPresent } from '../claude/disk.ts';
import { Failure } from '../session/failure.ts';
import type { Host } from '../session/host.ts';

/** The real path of a folder that the user named, since Claude Code files a session under that. */
export function givenFolder({ cwd }: Host, given: string): string {
  const path = given && resolve(cwd, given);
  if (!statIfPresent(path)?.isDirectory()) throw new Failure(`"${path}" is not a folder. Create it, or name another.`);
  return realpathSync(path);
}
