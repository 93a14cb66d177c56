import { millisecondsInDay } from 'date-fns/constants';
import type { Catalog } from '../catalog/catalog.ts';
import { groupsOf } from '../catalog/pace.ts';
import { safeFromSweep } from '../claude/sweep.ts';
import { EXIT, Failure, type Problem } from '../session/failure.ts';
import { duration, size } from '../text/units.ts';
import { flush, inBackground } from '../vault/files/mirror.ts';
import { type Batch, batchIds, readBatch, readBatches, type TrashItem, totalBytes } from '../vault/trash/batch.ts';
import { Trash } from '../vault/trash/trash.ts';
import { type Account, Bulk, contents, type OnProgress, type Outcome, quoted } from './bulk.ts';
import { GROUP } from './purge/remove.ts';
import { reclaimResults } from './purge/shared-results.ts';
import { holdersNow, inTurn } from './turn.ts';

export interface RestorePlan extends Account {
  items: TrashItem[];
  /** Those that cannot come back. Each has a warning. */
  blocked: TrashItem[];
}

export interface RestoreOutcome extends Outcome {
  restored: TrashItem[];
}

/** Newest first. */
export function listTrash({ vault }: Catalog): { batches: Batch[]; bytes: number; problems: Problem[] } {
  const problems: Problem[] = [];
  const batches = readBatches(vault, (problem) => problems.push(problem));
  return { batches, bytes: totalBytes(batches), problems };
}

/** How long a batch will stay, if at all. Days are rounded, so that a new one has as many as were promised. */
export function timeLeft({ config, host }: Catalog, at: number): string | null {
  const left = at + config.trashFor - host.now();
  if (left <= 0) return null;
  return duration(left > 2 * millisecondsInDay ? Math.round(left / millisecondsInDay) * millisecondsInDay : Math.max(2000, left));
}

/** If the last batch cannot be read this refuses, since restoring the one before would be a guess. */
export function planUndo(catalog: Catalog): RestorePlan {
  for (const id of batchIds(catalog.vault)) {
    const { items, kind } = readBatch(catalog.vault, id);
    if (items.length > 0 && kind !== 'unpin') return planRestore(catalog, items);
  }
  throw new Failure('There is nothing to undo: the trash holds no purge or clean.', EXIT.notFound);
}

export function planRestore(catalog: Catalog, wanted: TrashItem[]): RestorePlan {
  const [trash, holders] = [new Trash(catalog), holdersNow(catalog)];
  const plan: RestorePlan = { summary: [], warnings: [], items: [], blocked: [] };
  for (const item of wanted) {
    const obstacle = obstacleTo(item, trash, holders);
    (obstacle ? plan.blocked : plan.items).push(item);
    if (obstacle) plan.warnings.push(`${quoted(item)} stays in the trash. ${obstacle}`);
  }
  if (plan.items.length === 0) throw new Failure(plan.warnings.join('\n') || 'There is nothing to restore.');
  return { ...plan, summary: [`Restore ${describe(plan.items)}.`] };
}

export async function runRestore(catalog: Catalog, plan: RestorePlan, onProgress?: OnProgress): Promise<RestoreOutcome> {
  const wanted = [...plan.items, ...plan.blocked];
  const bulk = new Bulk('restored', wanted.length, onProgress);
  const { settings, places } = catalog.survey;
  const retention = settings.retention(new Set([...places.existing(), ...wanted.flatMap(({ cwd }) => cwd ?? [])]));
  const notBefore = safeFromSweep(retention, catalog.host.now());
  const [restored, transcripts]: [TrashItem[], string[]] = [[], []];

  await inTurn(catalog, async (trash) => {
    await reclaimResults(catalog, trash, plan.items, notBefore);
    for (const batch of new Set(wanted.map((item) => item.batch))) {
      const slots = new Set(readBatch(catalog.vault, batch).items.map(({ slot }) => slot));
      const items = wanted.filter((item) => item.batch === batch);
      await trash.moving(batch, async () => {
        for (const group of groupsOf(items, GROUP)) {
          const holders = holdersNow(catalog);
          const back = await bulk.each(group, (item) => {
            const obstacle = slots.delete(item.slot) ? obstacleTo(item, trash, holders) : 'It is no longer in the trash.';
            if (obstacle) throw new Failure(obstacle);
            return bringBack(item, trash, notBefore);
          });
          if (back.some(({ origins }) => origins.some(({ root }) => root === 'claude'))) flush(catalog.home.root);
          for (const item of back) trash.drop(item);
          restored.push(...back);
          transcripts.push(...back.flatMap((item) => trash.transcriptOf(item)?.origin ?? []));
        }
      });
    }
  });
  await catalog.refresh({ only: transcripts });
  return { ...bulk.outcome([restored.length > 0 ? `Restored ${describe(restored)}.` : 'Nothing was restored.']), restored };
}

async function bringBack(item: TrashItem, trash: Trash, notBefore: number): Promise<void> {
  try {
    await inBackground(trash.copyOut(item, notBefore));
  } catch (error) {
    trash.settle(item);
    throw error;
  }
  if (item.kind === 'session' && trash.standing(item) !== 'same')
    throw new Failure('Its transcript changed while it was restored.');
}

function obstacleTo(item: TrashItem, trash: Trash, holders: Map<string, number>): string | undefined {
  const transcript = trash.transcriptOf(item);
  if (!transcript) return undefined;
  if (trash.standing(item) === 'different')
    return `A newer file is at ${transcript.origin}. Move that aside, or read the purged one at ${transcript.held}`;
  return holders.has(item.id) ? `A process (pid ${holders.get(item.id)}) is using its id. Exit that first.` : undefined;
}

function describe(items: TrashItem[]): string {
  return `${contents(items, ({ kind }) => kind === 'session')} (${size(totalBytes(items))})`;
}
