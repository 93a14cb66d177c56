import { Failure } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import type { Browser, Ending } from './browser.ts';
import { selectedSession, targets } from './state/list.ts';
import type { Action } from './state/state.ts';

/** One action from its key to its result. It ends the browser by returning how. */
// biome-ignore lint/suspicious/noConfusingVoidType: most actions return nothing
export type Flow = Promise<Ending | undefined | void>;

/** What each action does. Its code is loaded when it is first used. */
export const FLOWS: Record<Action, (browser: Browser) => Flow> = {
  open: async (browser) => (await import('./flows/open.ts')).open(browser, selected(browser)),
  read: async (browser) => (await import('./flows/branch.ts')).readAndBranch(browser, selected(browser)),
  branch: async (browser) => (await import('./flows/branch.ts')).branch(browser, selected(browser)),
  prompt: async (browser) => void (await (await import('./flows/prompt.ts')).editPrompt(browser, selected(browser))),
  rename: async (browser) => (await import('./flows/rename.ts')).rename(browser, selected(browser)),
  details: async (browser) => (await import('./flows/details.ts')).details(browser, selected(browser)),
  wake: async (browser) => (await import('./flows/open.ts')).open(browser, selected(browser), { waking: true }),
  rehome: async (browser) => void (await (await import('./flows/folder.ts')).rehome(browser, selected(browser))),
  purge: async (browser) => (await import('./flows/purge.ts')).purge(browser, targets(browser.state)),
  copy: async (browser) => (await import('./flows/copy.ts')).copyCommands(browser, targets(browser.state)),
  pin: async (browser) => (await import('./flows/pin.ts')).togglePin(browser, targets(browser.state)),
  reject: async (browser) => (await import('./flows/verdict.ts')).rejectAll(browser, targets(browser.state)),
  keep: async (browser) => (await import('./flows/pin.ts')).togglePin(browser, browser.state.overview.expiring),
  undo: async (browser) => (await import('./flows/trash.ts')).undo(browser),
  trash: async (browser) => (await import('./flows/trash.ts')).trash(browser),
  clean: async (browser) => (await import('./flows/clean.ts')).clean(browser),
  reopen: async (browser) => (await import('./flows/reopen.ts')).reopen(browser),
  demo: async () => 'demo',
};

/** The selected session as it is on disk now. */
function selected({ state, catalog }: Browser): Session {
  const session = selectedSession(state);
  if (!session) throw new Failure('No session is selected.');
  return catalog.current(session);
}
