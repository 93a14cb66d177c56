import { type RestorePlan, runRestore } from '../actions/restore.ts';
import { type TrashItem, totalBytes } from '../vault/trash/batch.ts';
import { printAccount } from './account.ts';
import type { ChangeOptions } from './help.ts';
import type { Invocation } from './invocation.ts';
import { withProgress } from './progress.ts';

/** Shows or runs the plan of `undo` or `trash restore`. */
export async function restore(invocation: Invocation, plan: RestorePlan, options: ChangeOptions): Promise<void> {
  if (options.dryRun) return printAccount(invocation, plan, options, trashItemsJson(plan.items));
  const catalog = await invocation.catalog();
  const outcome = await withProgress('Restoring:', (onProgress) => runRestore(catalog, plan, onProgress));
  printAccount(invocation, outcome, options, trashItemsJson(outcome.restored));
}

export function trashItemsJson(items: TrashItem[]): object {
  const of = (wanted: TrashItem['kind']): object[] =>
    items.filter(({ kind }) => kind === wanted).map(({ id, title, project, bytes }) => ({ id, title, project, bytes }));
  return { bytes: totalBytes(items), sessions: of('session'), leftovers: of('leftovers') };
}
