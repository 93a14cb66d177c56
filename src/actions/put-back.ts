import { basename, dirname, join } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { SIDE_FOLDERS } from '../claude/belongings.ts';
import { listFolder } from '../claude/disk.ts';
import { safeFromSweep } from '../claude/sweep.ts';
import type { Session } from '../session/session.ts';
import { atOnce, mirror } from '../vault/files/mirror.ts';
import { look } from '../vault/files/tree.ts';
import { withLock } from '../vault/lock.ts';
import { pinFolder, pinnedTranscript } from '../vault/pins.ts';

/** Gives Claude Code back whatever its sweep took from a pinned session, and returns the session as it now is. */
export function putBack(catalog: Catalog, session: Session): Session {
  const { home, vault } = catalog;
  const kept = session.flags.includes('pinned') ? pinnedTranscript(vault, session.id) : undefined;
  if (!kept) return session;
  const swept = session.path.startsWith(pinFolder(vault, session.id));
  const path = swept ? join(home.projects, basename(dirname(kept)), basename(kept)) : session.path;
  const notBefore = safeFromSweep(catalog.retention, catalog.host.now());
  const bring = (from: string, to: string): void => atOnce(mirror(from, to, { notBefore }));

  withLock(vault, `pin-${session.id}`, () => {
    for (const folder of SIDE_FOLDERS) {
      const source = join(pinFolder(vault, session.id), folder);
      // The sweep takes each of these whole, so a file missing from one was removed on purpose.
      for (const { name } of listFolder(source))
        if (!look(join(home.root, folder, name))) bring(join(source, name), join(home.root, folder, name));
    }
    for (const { name } of listFolder(dirname(kept)))
      if (name !== basename(kept) && !name.startsWith('.')) bring(join(dirname(kept), name), join(dirname(path), name));
    if (!look(path)) bring(kept, path);
  });
  if (path !== session.path) catalog.cache.remove(session.path);
  return catalog.current({ path, title: session.title });
}
