import { resolve } from 'node:path';
import { userHome } from '../claude/home.ts';
import type { Host } from '../session/host.ts';

/** A path as someone typed it where no shell expands `~`. */
export function typedPath(host: Host, text: string): string {
  return resolve(
    host.cwd,
    text.replace(/^~(?=\/|$)/, () => userHome(host)),
  );
}
