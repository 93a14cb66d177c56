import { planReopen, runReopen } from '../../actions/reopen.ts';
import { count } from '../../text/units.ts';
import type { Browser } from '../browser.ts';
import { copy } from './copy.ts';
import { confirm } from './dialogs.ts';

/** Brings back what a crash closed. Outside tmux it can only give the commands. */
export async function reopen(browser: Browser): Promise<void> {
  const plan = planReopen(browser.catalog, browser.surroundings.claudeFlags);
  const { sessions, commands, summary, warnings, inTmux } = plan;
  const what = count(sessions.length, 'session');
  if (!inTmux) {
    if (
      await confirm(
        browser,
        `Reopen ${what}`,
        { summary: [[...summary, '', ...commands].join('\n')], warnings },
        'copy the commands',
      )
    )
      await copy(browser, commands);
  } else if (await confirm(browser, `Reopen ${what}?`, plan, 'reopen')) {
    await runReopen(browser.catalog, plan);
    browser.notify(`Reopened ${what}, each in a tmux window.`);
  }
}
