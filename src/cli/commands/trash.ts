import { Argument, type Command } from 'commander';
import { planEmptyTrash, runEmptyTrash } from '../../actions/empty-trash.ts';
import { listTrash, planRestore, timeLeft } from '../../actions/restore.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { SHORTEST_PREFIX } from '../../catalog/resolve.ts';
import { EXIT, Failure } from '../../session/failure.ts';
import { fold } from '../../session/fold.ts';
import { folderName } from '../../session/place.ts';
import type { Line } from '../../text/span.ts';
import { count, size } from '../../text/units.ts';
import type { Batch, TrashItem } from '../../vault/trash/batch.ts';
import { type AskingOptions, agree, printAccount } from '../account.ts';
import { withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { itemLine } from '../item-line.ts';
import { print, printJson, say } from '../output.ts';
import { withProgress } from '../progress.ts';
import { restore, trashItemsJson } from '../restoring.ts';
import { isoTime } from '../session-json.ts';

export function define(command: Command, invocation: Invocation): void {
  withChangeOptions(command)
    .addArgument(new Argument('[action]', 'what to do').choices(['list', 'restore', 'empty']).default('list'))
    .argument('[what...]', 'for restore: a batch, or a session by id, id prefix, name or title')
    .option('-y, --yes', 'for empty: do not ask')
    .action(async (action: string, names: string[], options: AskingOptions) => {
      if (action === 'restore' && names.length === 0)
        throw new Failure('Name a session or a batch. See them with: reprise trash');
      if (action !== 'restore' && names.length > 0)
        throw new Failure(`trash ${action} is for the whole trash, and takes no "${names[0]}". Nothing was done.`);
      const catalog = await invocation.catalog();
      if (action === 'list') return list(catalog, options);
      if (action === 'empty') return empty(invocation, catalog, options);
      const { batches, problems } = listTrash(catalog);
      for (const { message } of problems) say(message);
      const items = new Set(names.flatMap((name) => itemsNamed(batches, name)));
      return restore(invocation, planRestore(catalog, [...items]), options);
    });
  withExamples(command, {
    'reprise trash': 'list what can be restored, by batch',
    'reprise trash restore old-spike': 'bring back one session',
    'reprise trash restore 20270102-095348-123': 'bring back all that one purge or clean took',
    'reprise trash empty': 'get the space back',
  });
}

function list(catalog: Catalog, { json }: AskingOptions): void {
  const { batches, bytes, problems } = listTrash(catalog);
  const expiry = ({ at }: Batch): number => at + catalog.config.trashFor;
  for (const { message } of problems) say(message);
  if (json) {
    const times = (batch: Batch): object => ({ purgedAt: isoTime(batch.at), expiresAt: isoTime(expiry(batch)) });
    printJson(batches.map((batch) => ({ batch: batch.id, kind: batch.kind, ...times(batch), ...trashItemsJson(batch.items) })));
    return;
  }
  const lines = (batch: Batch): Line[] => {
    const left = timeLeft(catalog, batch.at);
    const about = `${batch.kind}, ${count(batch.items.length, 'item')}, ${size(batch.bytes)}`;
    return [
      [{ text: batch.id, colour: 'blue' }, { text: `  ${about}, ${left ? `kept for another ${left}` : 'expired'}` }],
      ...batch.items.map((item) => itemLine({ ...item, label: folderName(item.project ?? '') }, process.stdout.columns)),
    ];
  };
  print(batches.flatMap(lines));
  if (batches.length > 0) say(`The trash holds ${size(bytes)}. To get the space back: reprise trash empty`);
  else if (problems.length === 0) say('The trash is empty.');
}

async function empty(invocation: Invocation, catalog: Catalog, options: AskingOptions): Promise<void> {
  const plan = planEmptyTrash(catalog);
  const fields = trashItemsJson(plan.batches.flatMap(({ items }) => items));
  if (options.dryRun || plan.batches.length === 0) return printAccount(invocation, plan, options, { ...fields, freed: 0 });
  await agree(plan, 'Empty the trash?', options.yes);
  const outcome = await withProgress('Deleting:', (onProgress) => runEmptyTrash(catalog, plan, onProgress));
  printAccount(invocation, outcome, options, { ...fields, freed: outcome.freed });
}

function itemsNamed(batches: Batch[], name: string): TrashItem[] {
  const batch = batches.find(({ id }) => id === name);
  if (batch) return batch.items;
  const [wanted, all] = [fold(name.trim()), batches.flatMap(({ items }) => items)];
  const matches = all.filter(
    (item) =>
      [item.id, fold(item.title), handleOf(item)].includes(wanted) ||
      (wanted.length >= SHORTEST_PREFIX && item.id.startsWith(wanted)),
  );
  if (matches.length === 0) throw new Failure(`Nothing in the trash is called "${name}". See: reprise trash`, EXIT.notFound);
  if (matches.length === 1) return matches;
  const rows = matches.map((item) => `${handleOf(item)}  ${item.id}  ${folderName(item.project ?? '')}  ${item.title}`);
  throw new Failure(
    `"${name}" could be any of ${matches.length} in the trash. Name one by either of its first two columns:\n${rows.join('\n')}`,
  );
}

/** Tells apart two purged sessions that had one id. */
function handleOf({ batch, slot }: TrashItem): string {
  return `${batch}/${slot}`;
}
