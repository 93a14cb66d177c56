import { planPin, runPin } from '../../actions/pin.ts';
import { planUnpin, runUnpin } from '../../actions/unpin.ts';
import type { Session } from '../../session/session.ts';
import type { Browser } from '../browser.ts';
import { confirm, report, withProgress } from './dialogs.ts';

/** Pins the sessions, or unpins them if all are pinned. */
export async function togglePin(browser: Browser, sessions: Session[]): Promise<void> {
  const { catalog } = browser;
  if (!sessions.every(({ flags }) => flags.includes('pinned'))) {
    const plan = planPin(catalog, sessions);
    return report(browser, await withProgress(browser, 'Pinning', (onProgress) => runPin(catalog, plan, onProgress)));
  }
  const plan = planUnpin(catalog, sessions);
  if (plan.warnings.length > 0 && !(await confirm(browser, 'Unpin?', plan, 'unpin'))) return;
  await report(browser, await withProgress(browser, 'Unpinning', (onProgress) => runUnpin(catalog, plan, onProgress)));
}
