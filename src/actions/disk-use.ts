import type { Catalog } from '../catalog/catalog.ts';
import { eachPaced } from '../catalog/pace.ts';
import { ifPresent, ignore } from '../claude/disk.ts';
import { measure } from '../vault/files/tree.ts';
import { pinsRoot } from '../vault/pins.ts';
import { totalBytes } from '../vault/trash/batch.ts';
import { trashRoot } from '../vault/trash/layout.ts';
import type { OnProgress } from './bulk.ts';
import { gather, takeStock } from './purge/candidates.ts';
import { findLeftovers } from './purge/leftovers.ts';

export interface ProjectUse {
  project: string | null;
  sessions: number;
  bytes: number;
}

/** In bytes. A file with several names counts once, under the first of these that holds it. */
export interface DiskUse {
  /** Largest first, side files included. */
  projects: ProjectUse[];
  sessions: number;
  leftovers: number;
  pins: number;
  trash: number;
}

export async function diskUse(catalog: Catalog, onProgress?: OnProgress): Promise<DiskUse> {
  const stock = await takeStock(catalog);
  const orphans = ifPresent(catalog.home.root, () => findLeftovers(catalog, stock), ignore) ?? [];
  const leftovers = totalBytes(await gather(catalog, stock, orphans, onProgress));
  const seen = new Set<string>();
  const uses = new Map<string | null, ProjectUse>();
  await eachPaced(catalog.sessions, ({ id, path, project, swept }) => {
    const use = uses.get(project) ?? { project, sessions: 0, bytes: 0 };
    const paths = [...(swept ? [] : [path]), ...stock.of(id).map((belonging) => belonging.path)];
    stock.byId.delete(id);
    uses.set(project, { project, sessions: use.sessions + 1, bytes: use.bytes + measure(paths, undefined, seen).bytes });
  });
  const projects = [...uses.values()].sort((a, b) => b.bytes - a.bytes);
  const held = (folder: string): number => measure([folder], undefined, seen).bytes;
  return {
    projects,
    sessions: totalBytes(projects),
    leftovers,
    pins: held(pinsRoot(catalog.vault)),
    trash: held(trashRoot(catalog.vault)),
  };
}
