import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { REPRISE } from './run.ts';
import type { Store } from './store.ts';

const NOBODY = 65534;

/** The command that starts reprise. Root may open anything, so under root it runs a copy as another user, who is given the store. */
export function unprivileged(home: Store) {
  if (process.getuid?.() !== 0) return [process.execPath, REPRISE];
  for (const folder of ['bin', 'dist'])
    cpSync(join(REPRISE, '../..', folder), join(home.root, 'copy', folder), { recursive: true });
  const drop = home.write('drop.cjs', `process.setuid(${NOBODY});`);
  execFileSync('chown', ['-Rh', String(NOBODY), home.root]);
  return [process.execPath, '-r', drop, join(home.root, 'copy/bin/reprise.js')];
}
