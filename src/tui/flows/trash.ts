import { millisecondsInMinute } from 'date-fns/constants';
import { planEmptyTrash, runEmptyTrash } from '../../actions/empty-trash.ts';
import { listTrash, planRestore, planUndo, type RestorePlan, runRestore, timeLeft } from '../../actions/restore.ts';
import { Failure } from '../../session/failure.ts';
import { folderName } from '../../session/place.ts';
import { safeLine } from '../../text/safe.ts';
import { count, duration, size } from '../../text/units.ts';
import type { Batch, TrashItem } from '../../vault/trash/batch.ts';
import type { Browser } from '../browser.ts';
import type { TableMode, TableRow } from '../state/table.ts';
import { confirm, report, reveal, withProgress } from './dialogs.ts';

export function undo(browser: Browser): Promise<void> {
  return restore(browser, planUndo(browser.catalog));
}

/** What is in the trash, by the purge that put it there. */
export async function trash(browser: Browser): Promise<void> {
  const { catalog } = browser;
  let place = { at: 0, top: 0 };
  while (true) {
    const { batches, bytes, problems } = listTrash(catalog);
    const items = batches.flatMap((batch) => batch.items);
    const rows = batches.flatMap((batch) => batchRows(browser, batch));
    if (problems[0]) browser.notify(problems[0].message, 'problem');
    const { command, mode } = await browser.ask<TableMode>({
      kind: 'table',
      screen: 'trash',
      summary: () => (items.length > 0 ? `${count(items.length, 'item')} · ${size(bytes)}` : 'The trash is empty.'),
      explanation: `Kept for ${duration(catalog.config.trashFor)}. Space returns only when it is emptied.`,
      rows,
      ticked: new Set(),
      ...place,
      at: Math.max(0, Math.min(place.at, rows.length - 1)),
    });
    place = { at: mode.at, top: mode.top };
    if (command === 'back') return;
    const chosen = mode.ticked.size > 0 ? mode.ticked : new Set(rows[mode.at]?.ids);
    try {
      if (items.length > 0 && command === 'empty') await empty(browser);
      else if (chosen.size > 0)
        await restore(
          browser,
          planRestore(
            catalog,
            items.filter((item) => chosen.has(keyOf(item))),
          ),
        );
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      browser.notify(error.message, 'problem');
    }
  }
}

async function restore(browser: Browser, plan: RestorePlan): Promise<void> {
  const outcome = await withProgress(browser, 'Restoring', (onProgress) => runRestore(browser.catalog, plan, onProgress));
  await reveal(browser, outcome.restored[0]?.id);
  await report(browser, outcome);
}

async function empty(browser: Browser): Promise<void> {
  const plan = planEmptyTrash(browser.catalog);
  if (!(await confirm(browser, 'Empty the trash?', plan, 'delete for good'))) return;
  await report(
    browser,
    await withProgress(browser, 'Emptying', (onProgress) => runEmptyTrash(browser.catalog, plan, onProgress)),
  );
}

function batchRows({ catalog }: Browser, { kind, at, bytes, items }: Batch): TableRow[] {
  const age = catalog.host.now() - at;
  const left = timeLeft(catalog, at);
  const heading: TableRow = {
    ids: items.map(keyOf),
    heading: true,
    left: [
      { text: `${kind}, ${age < 2 * millisecondsInMinute ? 'just now' : `${duration(age)} ago`}`, bold: true },
      { text: left ? `  goes in ${left}` : '  expired', dim: true },
    ],
    right: [{ text: size(bytes), bold: true }],
  };
  return [
    heading,
    ...items.map(
      (item): TableRow => ({
        ids: [keyOf(item)],
        left: [{ text: safeLine(item.title) }],
        right: [
          { text: safeLine(folderName(item.project ?? '')), colour: 'blue' },
          { text: size(item.bytes).padStart(8), dim: true },
        ],
      }),
    ),
  ];
}

function keyOf({ batch, slot }: TrashItem): string {
  return `${batch}/${slot}`;
}
