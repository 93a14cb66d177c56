import { type PurgePlan, planPurge, runPurge } from '../../actions/purge.ts';
import type { Session } from '../../session/session.ts';
import { count } from '../../text/units.ts';
import { BINDINGS } from '../bindings.ts';
import type { Browser } from '../browser.ts';
import { keyLabel } from '../keys.ts';
import { clearMarks, confirm, report, withProgress } from './dialogs.ts';

export async function purge(browser: Browser, sessions: Session[]): Promise<void> {
  const skipRunning = sessions.length > 1;
  const plan = await withProgress(browser, 'Measuring', (onProgress) =>
    planPurge(browser.catalog, sessions, { skipRunning, onProgress }),
  );
  if (await confirmAndPurge(browser, plan)) clearMarks(browser);
}

/** Gives whether the user went ahead. */
export async function confirmAndPurge(browser: Browser, plan: PurgePlan): Promise<boolean> {
  const { candidates } = plan;
  const what =
    candidates.length === 1
      ? candidates[0]?.title
      : count(candidates.length, candidates.every(({ session }) => session) ? 'session' : 'item');
  if (!(await confirm(browser, `Purge ${what}?`, plan, 'move to the trash'))) return false;
  const outcome = await withProgress(browser, 'Purging', (onProgress) => runPurge(browser.catalog, plan, onProgress));
  const { undo, menu, trash } = BINDINGS.list;
  const [undoKey, menuKey] = [undo, menu].map(({ keys }) => keyLabel(keys[0] ?? ''));
  await report(
    browser,
    outcome,
    outcome.batch ? `${undoKey} undoes it. Space returns when the trash is emptied: ${menuKey} ${trash.letter}.` : '',
  );
  return true;
}
