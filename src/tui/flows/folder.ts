import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { outlookFor } from '../../actions/outlook.ts';
import { Failure } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import type { Line } from '../../text/span.ts';
import { tilde } from '../../text/units.ts';
import type { Browser } from '../browser.ts';
import { choose, input, numbered, sentences } from './dialogs.ts';

/** Asks where a missing folder went. Gives the session, with the folder to run in if only it is to move. */
export async function rehome(
  browser: Browser,
  session: Session,
  { offerOnlyThis = false } = {},
): Promise<{ session: Session; folder?: string | undefined } | undefined> {
  const { catalog } = browser;
  const from = session.cwd ?? '';
  const body = sentences([`${tilde(from, browser.state.overview.home)} no longer exists. Where should its work go on?`]);
  const to = await chooseFolder(browser, `Missing folder of ${session.title}`, body, [
    outlookFor(catalog, session).suggestedFolder,
  ]);
  if (!to) return undefined;

  return offerOnlyThis ? { session, folder: to } : undefined;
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
        const path = typedPath(browser, text);
        if (!isFolder(path)) throw new Failure(`${path} is not a folder.`);
        return path;
      }));
    if (folder) return folder;
  }
}

/** A path as a shell would have read it. */
export function typedPath({ catalog, state }: Browser, text: string): string {
  if (!text) throw new Failure('Type a path.');
  return resolve(
    catalog.host.cwd,
    text.replace(/^~(?=\/|$)/, () => state.overview.home),
  );
}

function isFolder(path: string): boolean {
  return existsSync(`${path}/`);
}
