import type { Catalog } from '../../catalog/catalog.ts';
import type { Belongings } from '../../claude/belongings.ts';
import { everySessionId } from '../../claude/census.ts';
import { ignore } from '../../claude/disk.ts';
import { UNFINISHED } from '../../claude/store.ts';
import { isAbandoned } from '../../vault/atomic.ts';
import { readBatches } from '../../vault/trash/batch.ts';
import { holdersNow } from '../turn.ts';
import type { Choice } from './candidates.ts';

/** The sessions that have side files and nothing else: no transcript, pin or process, and no place in the trash. */
export function findLeftovers(catalog: Catalog, stock: Belongings): Choice[] {
  const holders = holdersNow(catalog);
  const present = catalog.storeProblems.length === 0 && everySessionId(catalog.home);
  if (!present) return [];
  for (const { items } of readBatches(catalog.vault, ignore))
    for (const { id, kind } of items) if (kind === 'session') present.add(id);
  return (
    [...stock.byId]
      .filter(([id]) => !present.has(id) && !holders.has(id) && !catalog.survey.pins.has(id))
      .filter(([id]) => !id.startsWith(UNFINISHED) || isAbandoned(id))
      // Every Claude Code folder on the machine shares the temporary one, so an id seen only there may be alive elsewhere.
      .filter(([, belongings]) => belongings.some(({ temporary }) => !temporary))
      .map(([id]) => ({ id, reason: 'leftover', session: null }))
  );
}
