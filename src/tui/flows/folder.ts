import { outlookFor } from '../../actions/outlook.ts';
import { goneFolder, planRehome, runRehome } from '../../actions/rehome.ts';
import { typedPath } from '../../actions/typed-path.ts';
import { isFolder } from '../../claude/disk.ts';
import { Failure } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import type { Line } from '../../text/span.ts';
import { count, tilde } from '../../text/units.ts';
import type { Browser } from '../browser.ts';
import { accountLines, choose, input, numbered, report, sentences, withProgress } from './dialogs.ts';

/** Asks where a missing folder went. Gives the session, with the folder to run in if only it is to move. */
export async function rehome(
  browser: Browser,
  session: Session,
  { offerOnlyThis = false } = {},
): Promise<{ session: Session; folder?: string | undefined } | undefined> {
  const { catalog } = browser;
  const from = goneFolder(session) ?? session.cwd ?? '';
  const body = sentences([`${tilde(from, browser.state.overview.home)} no longer exists. Where should its work go on?`]);
  const to = await chooseFolder(browser, `Missing folder of ${session.title}`, body, [
    outlookFor(catalog, session).suggestedFolder,
  ]);
  if (!to) return undefined;

  const plan = planRehome(catalog, from, to);
  const own = plan.moves.find((move) => move.session.path === session.path);
  if (offerOnlyThis && plan.moves.length <= 1) return { session, folder: own?.folder ?? to };
  const options = [
    { label: `Move ${count(plan.moves.length, 'session')} there` },
    ...(offerOnlyThis ? [{ label: 'Only this one' }] : []),
  ];
  const choice = await choose(browser, { title: 'Move its sessions', body: accountLines(plan) }, numbered(options));
  if (choice !== '0') return choice ? { session, folder: own?.folder ?? to } : undefined;
  await report(browser, await withProgress(browser, 'Moving', (onProgress) => runRehome(catalog, plan, onProgress)));
  const moved = catalog.sessions.find(({ path }) => path === own?.path) ?? catalog.sessions.find(({ id }) => id === session.id);
  return moved && { session: moved };
}

/** One of the offered folders, the folder that reprise was started in, or any other. */
export async function chooseFolder(
  browser: Browser,
  title: string,
  body: Line[],
  offered: (string | null)[],
): Promise<string | undefined> {
  const { cwd } = browser.catalog.host;
  const folders = [...new Set([...offered, cwd])].filter((folder) => folder !== null).filter(isFolder);
  const options = folders.map((folder) => ({
    label: tilde(folder, browser.state.overview.home),
    hint: folder === cwd ? 'you are here' : undefined,
  }));
  while (true) {
    const choice = await choose(browser, { title, body }, numbered([...options, { label: 'Another folder…' }]));
    if (choice === undefined) return undefined;
    const folder =
      folders[Number(choice)] ??
      (await input(browser, { title, body, placeholder: 'a path, such as ~/src/app' }, (text) => {
        const path = pathFrom(browser, text);
        if (!isFolder(path)) throw new Failure(`${path} is not a folder.`);
        return path;
      }));
    if (folder) return folder;
  }
}

export function pathFrom({ catalog }: Browser, text: string): string {
  if (!text) throw new Failure('Type a path.');
  return typedPath(catalog.host, text);
}
