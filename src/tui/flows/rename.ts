import { planRename, runRename } from '../../actions/rename.ts';
import type { Session } from '../../session/session.ts';
import type { Browser } from '../browser.ts';
import { input, withProgress } from './dialogs.ts';

export async function rename(browser: Browser, session: Session): Promise<void> {
  const heading = {
    title: `Rename ${session.title}`,
    body: [],
    text: session.name ?? '',
    placeholder: 'a name',
    labels: { submit: 'rename' },
  };
  const plan = await input(browser, heading, (name) => planRename(browser.catalog, session, name));
  if (!plan) return;
  await withProgress(browser, 'Renaming', () => runRename(browser.catalog, plan));
  browser.notify([`Renamed to ${plan.name}.`, ...plan.warnings].join(' '), plan.warnings.length > 0 ? 'problem' : 'done');
}
