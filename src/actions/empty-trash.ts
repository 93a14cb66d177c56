import type { Catalog } from '../catalog/catalog.ts';
import { ignore, readJson } from '../claude/disk.ts';
import { count, size } from '../text/units.ts';
import { FORMAT } from '../vault/document.ts';
import { measure } from '../vault/files/tree.ts';
import { type Batch, batchFolder, batchIds, manifestFile } from '../vault/trash/batch.ts';
import type { Vault } from '../vault/vault.ts';
import { type Account, Bulk, contents, type OnProgress, type Outcome } from './bulk.ts';
import { deleteBatch } from './delete-batch.ts';
import { listTrash } from './restore.ts';
import { inTurn } from './turn.ts';

export interface EmptyPlan extends Account {
  /** Only these are deleted, whatever is purged after the plan was shown. Empty if there is nothing to do. */
  batches: Pick<Batch, 'id' | 'items'>[];
  bytes: number;
}

export function planEmptyTrash(catalog: Catalog): EmptyPlan {
  const { vault } = catalog;
  const { batches, bytes, problems } = listTrash(catalog);
  const unreadable = batchIds(vault).filter((id) => problems.some(({ path }) => path === batchFolder(vault, id)));
  const damaged = unreadable.filter((id) => !isNewer(vault, id));
  const total = bytes + measure(damaged.map((id) => batchFolder(vault, id))).bytes;
  const items = batches.flatMap((batch) => batch.items);
  const what = [
    ...(items.length > 0 ? [contents(items, ({ kind }) => kind === 'session')] : []),
    ...(damaged.length > 0 ? [count(damaged.length, 'damaged batch', 'damaged batches')] : []),
  ].join(' and ');
  const warnings = unreadable
    .filter((id) => !damaged.includes(id))
    .map((id) => `Batch ${id} stays: it was written by a newer reprise. Upgrade reprise to use it.`);
  const nothing = warnings.length > 0 ? 'There is nothing to delete.' : 'The trash is empty.';
  const summary = [what ? `Delete ${what} (${size(total)}) for good. This cannot be undone.` : nothing];
  return { summary, warnings, batches: [...batches, ...damaged.map((id) => ({ id, items: [] }))], bytes: total };
}

export async function runEmptyTrash(
  catalog: Catalog,
  plan: EmptyPlan,
  onProgress?: OnProgress,
): Promise<Outcome & { freed: number }> {
  const bulk = new Bulk('deleted', plan.batches.length);
  const total = plan.batches.reduce((sum, { items }) => sum + items.length + 1, 0);
  let [freed, done] = [0, 0];
  const batches = plan.batches.map(({ id }) => ({ id, title: `Batch ${id}` }));
  const remove = async ({ id }: { id: string }): Promise<void> => {
    freed += await deleteBatch(catalog.vault, id, () => onProgress?.(Math.min(++done, total), total));
  };
  await inTurn(catalog, () => bulk.each(batches, remove), { freesSpace: true });
  await catalog.save();
  const shared = bulk.warnings.length === 0 && plan.bytes > freed && size(plan.bytes) !== size(freed);
  const rest = shared ? [`Other files, such as a fork's history, share the remaining ${size(plan.bytes - freed)}.`] : [];
  return { ...bulk.outcome([`Emptied the trash, freeing ${size(freed)}.`, ...rest]), freed };
}

function isNewer(vault: Vault, id: string): boolean {
  return Number(readJson(manifestFile(vault, id), ignore)?.format) > FORMAT;
}
