import { planJump, runJump } from '../../actions/jump.ts';
import { outlookFor } from '../../actions/outlook.ts';
import { Failure } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import type { Browser } from '../browser.ts';
import type { Flow } from '../flows.ts';
import { confirm } from './dialogs.ts';

/** Jumps to a running session's tmux pane. Failing that, offers a branch. */
export async function reachRunning(browser: Browser, session: Session): Flow {
  const { catalog } = browser;
  let [reason = ''] = outlookFor(catalog, session).cannotOpen?.split('\n') ?? [];
  try {
    const plan = session.holder?.tmux ? await planJump(catalog, session) : undefined;
    if (plan) return { warnings: [], run: () => runJump(catalog, plan).then(() => 0) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    [reason = ''] = error.message.split('\n');
  }
  const summary = [reason, 'A branch is a new session with the same history, and leaves this one alone.'];
  if (await confirm(browser, `Branch ${session.title}?`, { summary, warnings: [] }, 'branch it'))
    return (await import('./branch.ts')).branch(browser, session);
}
