import type { Catalog } from '../../catalog/catalog.ts';
import { groupsOf } from '../../catalog/pace.ts';
import { ifPresent, ignore } from '../../claude/disk.ts';
import { Failure, messageOf } from '../../session/failure.ts';
import { retire } from '../../vault/files/draft.ts';
import { flush, inBackground } from '../../vault/files/mirror.ts';
import { erase } from '../../vault/files/tree.ts';
import { pinFolder } from '../../vault/pins.ts';
import { type Batch, batchFolder, nextBatchId, originOf, type TrashItem, writeManifest } from '../../vault/trash/batch.ts';
import type { Trash } from '../../vault/trash/trash.ts';
import type { Bulk } from '../bulk.ts';
import { holdersNow } from '../turn.ts';
import type { Candidate } from './candidates.ts';

/** How many sessions share one look at the running processes, and one wait for the disk. */
export const GROUP = 25;

export type Removable = Pick<Candidate, 'id' | 'title' | 'project' | 'bytes' | 'session' | 'paths' | 'kept'>;

/** Moves things to the trash as one batch, and gives those that went. */
export async function moveToTrash<T extends Removable>(
  catalog: Catalog,
  trash: Trash,
  { kind, things, bulk }: { kind: Batch['kind']; things: T[]; bulk: Bulk },
): Promise<{ batch: string; moved: T[] }> {
  const batch = nextBatchId(catalog.vault, catalog.host.now());
  const entries = things.map((thing, slot) => ({ thing, title: thing.title, item: itemFor(thing, trash, { batch, slot }) }));
  const moved: T[] = [];
  await trash.moving(batch, async () => {
    writeManifest(catalog.vault, { id: batch, kind, items: entries.map(({ item }) => item) });
    for (const group of groupsOf(entries, GROUP)) {
      const copied = await bulk.each(group, ({ item, thing }) =>
        inBackground(trash.copyIn(item, thing.kept)).catch((error) => {
          trash.drop(item);
          throw error;
        }),
      );
      flush(batchFolder(catalog.vault, batch));
      // Nothing is awaited between this look and the removals.
      const holders = kind === 'unpin' ? new Map<string, number>() : holdersNow(catalog);
      for (const { item, thing } of copied) {
        try {
          if (holders.has(item.id)) trash.drop(item);
          refuseIfHeld(item.id, holders);
          trash.takeAway(item);
          moved.push(thing);
        } catch (error) {
          bulk.skip(thing, messageOf(error));
        }
      }
    }
  });
  return { batch, moved };
}

/** Deletes without a copy or a journal, so that it works on a full disk. Gives the bytes that no other name holds. */
export function deleteForGood(catalog: Catalog, { id, paths, kept, session }: Removable): number {
  refuseIfHeld(id, holdersNow(catalog));
  const pin = pinFolder(catalog.vault, id);
  const [transcript = ''] = paths;
  let freed = session && !session.swept ? erase(transcript) : 0;
  if (paths.includes(pin)) freed += erase(retire(pin));
  // Once the transcript has gone, whatever cannot be deleted is a leftover for `clean` to name.
  for (const path of paths) freed += ifPresent(path, () => erase(path, kept), session ? ignore : undefined) ?? 0;
  return freed;
}

export function refuseIfHeld(id: string, holders: Map<string, number>): void {
  if (holders.has(id)) throw new Failure(`It is running (pid ${holders.get(id)}).`);
}

function itemFor(thing: Removable, { roots }: Trash, place: Pick<TrashItem, 'batch' | 'slot'>): TrashItem {
  const { id, title, project, bytes, session, paths } = thing;
  const origins = paths.map((path) => originOf(path, roots));
  return { ...place, kind: session ? 'session' : 'leftovers', id, title, project, cwd: session?.cwd ?? null, bytes, origins };
}
