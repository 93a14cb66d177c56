import { describe } from '../../actions/describe.ts';
import type { Session } from '../../session/session.ts';
import { detailLines } from '../../text/details.ts';
import type { Browser } from '../browser.ts';
import { present } from './dialogs.ts';

/** The whole preview, for a screen too small to hold it. */
export async function details(browser: Browser, session: Session): Promise<void> {
  const known = describe(browser.catalog, session);
  await present(browser, 'page', { title: 'Details', body: (cells) => detailLines(known, cells), wide: true });
}
