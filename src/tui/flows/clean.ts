import { type Clutter, findClutter, planClean } from '../../actions/clean.ts';
import type { Candidate } from '../../actions/purge/candidates.ts';
import { safeLine } from '../../text/safe.ts';
import { grouped, shortAge, size, tilde } from '../../text/units.ts';
import type { Browser } from '../browser.ts';
import type { TableMode, TableRow } from '../state/table.ts';
import { withProgress } from './dialogs.ts';
import { confirmAndPurge } from './purge.ts';

/** What is stale, empty or left behind, all ticked to begin with. */
export async function clean(browser: Browser): Promise<void> {
  const { catalog } = browser;
  const { groups, candidates, spared } = await withProgress(browser, 'Looking', (onProgress) =>
    findClutter(catalog, [], onProgress),
  );
  if (candidates.length === 0) return browser.notify(`There is nothing to clean. ${spared ?? ''}`);
  const among = (ticked: ReadonlySet<string>): Candidate[] => candidates.filter(({ key }) => ticked.has(key));
  let asking: TableMode = {
    kind: 'table',
    screen: 'clean',
    summary: (ticked) =>
      `${grouped(ticked.size)} of ${grouped(candidates.length)} ticked · ${size(among(ticked).reduce((sum, { bytes }) => sum + bytes, 0))}`,
    explanation: safeLine(spared ?? 'Untick what you want to keep.'),
    rows: groups.flatMap((group) => groupRows(browser, group)),
    at: 0,
    top: 0,
    ticked: new Set(candidates.map(({ key }) => key)),
  };
  while (true) {
    const { command, mode } = await browser.ask(asking);
    if (command === 'back') return;
    if (mode.ticked.size === 0) browser.notify('Nothing is ticked.', 'problem');
    else if (await confirmAndPurge(browser, planClean(catalog, among(mode.ticked)))) return;
    asking = mode;
  }
}

function groupRows({ state: { overview } }: Browser, { project, bytes, candidates }: Clutter['groups'][number]): TableRow[] {
  const heading: TableRow = {
    ids: candidates.map(({ key }) => key),
    heading: true,
    left: [{ text: project ? safeLine(tilde(project, overview.home)) : 'no project', colour: 'blue', bold: true }],
    right: [{ text: size(bytes), bold: true }],
  };
  const rows = candidates.map(
    ({ key, title, reason, activeAt, bytes }): TableRow => ({
      ids: [key],
      left: [{ text: safeLine(title) }],
      right: [{ text: `${reason} ${shortAge(overview.now - activeAt).padStart(4)}${size(bytes).padStart(8)}`, dim: true }],
    }),
  );
  return [heading, ...rows];
}
