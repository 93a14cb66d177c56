import { type BranchOptions, planBranch, runBranch } from '../../actions/branch.ts';
import type { Session } from '../../session/session.ts';
import type { Browser } from '../browser.ts';
import type { Flow } from '../flows.ts';
import { accountLines, choicesOf, choose, input, reveal, sentences, withProgress } from './dialogs.ts';
import { chooseFolder } from './folder.ts';
import { read } from './read.ts';

export async function readAndBranch(browser: Browser, session: Session): Flow {
  const at = await read(browser, session, 'branching');
  if (at !== undefined) return branch(browser, session, at);
}

/** Asks for a name, then shows the plan, whose turn and folder can still be changed. */
export async function branch(browser: Browser, session: Session, at?: number): Flow {
  const { catalog } = browser;
  const title = `Branch ${session.title}`;
  const options: BranchOptions = { at };
  const planned = (): ReturnType<typeof planBranch> =>
    withProgress(browser, 'Reading', () => planBranch(catalog, session, options));
  const elsewhere = (): Promise<string | undefined> => {
    const worktrees = catalog.sessions.filter(({ project }) => project === session.project).map(({ worktree }) => worktree);
    return chooseFolder(browser, title, sentences(['Where should the branch work?']), [session.project, ...worktrees]);
  };
  if (session.flags.includes('missing')) {
    options.folder = await elsewhere();
    if (!options.folder) return;
  }
  const body = sentences([
    `A new session with the history ${at ? `through turn ${at}` : 'so far'}. The original stays as it is.`,
  ]);
  let plan = await input(
    browser,
    { title, body, placeholder: 'a name for the branch (optional)', labels: { submit: 'next' } },
    (name) => {
      options.name = name || undefined;
      return planned();
    },
  );
  while (plan) {
    const choice = await choose(browser, { title, body: accountLines(plan) }, choicesOf('branch'));
    if (!choice) return;
    if (choice === 'turn') options.at = (await read(browser, session, 'picking')) ?? options.at;
    else if (choice === 'folder') options.folder = (await elsewhere()) ?? options.folder;
    else {
      const agreed = plan;
      const made = await withProgress(browser, 'Branching', (onProgress) => runBranch(catalog, agreed, onProgress));
      await reveal(browser, made.id);
      return choice === 'open'
        ? (await import('./launch.ts')).launch(browser, made)
        : browser.notify(`Branched into ${made.title}.`);
    }
    plan = await planned();
  }
}
