import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { ignore, isFolder, listFolder } from '../claude/disk.ts';
import { slugOf, userHome } from '../claude/home.ts';
import { EXIT, Failure } from '../session/failure.ts';
import { normalizeDrive } from '../session/place.ts';
import type { Session } from '../session/session.ts';
import { tilde } from '../text/units.ts';
import { type Account, Bulk, callOut, type OnProgress, type Outcome, quoted, subject } from './bulk.ts';
import { type Move, moveSessions } from './rehome/move.ts';
import { inTurn } from './turn.ts';
import { typedPath } from './typed-path.ts';

export interface RehomePlan extends Account {
  from: string;
  to: string;
  moves: Move[];
  /** The old folder still exists, so it may have been named by mistake. */
  stillThere: boolean;
  /** Sessions that stay, because they are running. */
  running: Session[];
}

/** Moves every session of a folder and its subfolders to the matching place under another. */
export function planRehome(catalog: Catalog, old: string, replacement: string): RehomePlan {
  const { host, home } = catalog;
  if (!old.trim() || !replacement.trim()) throw new Failure('A folder is blank, perhaps because a variable is not set.');
  const expand = (path: string): string => typedPath(host, path);
  const short = (path: string): string => tilde(path, userHome(host));
  const from = /^[a-z]:[\\/]/i.test(old) ? normalizeDrive(old).replace(/[\\/]+$/, '') : realParents(expand(old));
  if (!isFolder(expand(replacement))) throw new Failure(`${expand(replacement)} is not a folder. Name one that exists.`);
  // Claude Code files a session under its folder's real path.
  const to = realpathSync(expand(replacement));
  if (from === to) throw new Failure(`The old and the new folder are the same: ${short(to)}.`);

  const target = (session: Session): string | undefined => folderFor(session, from, to) ?? folderFor(session, expand(old), to);
  const sessions = catalog.recheck(catalog.sessions.filter(target).map(({ path }) => path));
  if (sessions.length === 0)
    throw new Failure(`No session belongs to ${short(from)}. See: reprise list is:missing`, EXIT.notFound);
  const running = sessions.filter(({ holder }) => holder);
  const moves = sessions
    .filter(({ holder }) => !holder)
    .map((session): Move => {
      const folder = target(session) ?? to;
      return { session, folder, path: join(home.projects, slugOf(folder), basename(session.path)) };
    });
  if (moves.length === 0)
    throw new Failure(
      running.map((session) => `${quoted(session)} is running (pid ${session.holder?.pid}). Exit it first.`).join('\n'),
    );

  const stillThere = isFolder(from);
  const memory = join(home.projects, slugOf(from), 'memory');
  const summary = [`Re-home ${subject(moves.map(({ session }) => session))} from ${short(from)} to ${short(to)}.`];
  const warnings = [
    ...(stillThere ? [`${short(from)} still exists, and its sessions will no longer resume there.`] : []),
    ...callOut('Running, so left where they are', running),
    ...callOut(
      'Deferred, with a call that may name the old folder',
      sessions.filter(({ pending, holder }) => pending && !holder),
    ),
    ...(listFolder(memory, ignore).length > 0
      ? [`Project memory stays in ${short(memory)}; Claude Code will look in ${short(join(home.projects, slugOf(to)))}.`]
      : []),
  ];
  return { summary, warnings, from, to, moves, stillThere, running };
}

export async function runRehome(
  catalog: Catalog,
  plan: RehomePlan,
  onProgress?: OnProgress,
): Promise<Outcome & { moves: Move[] }> {
  const bulk = new Bulk('re-homed', plan.moves.length, onProgress);
  const moves = await inTurn(catalog, () => moveSessions(catalog, plan.moves, bulk));
  for (const session of plan.running) bulk.skip(session, 'It is running.');
  await catalog.refresh();
  const done = `Re-homed ${subject(moves.map(({ session }) => session))} to ${tilde(plan.to, userHome(catalog.host))}.`;
  return { ...bulk.outcome([moves.length > 0 ? done : 'Nothing was re-homed.']), moves };
}

/** The folder that went and took this session's with it: the highest one missing, up to its worktree if that is known. */
export function goneFolder({ cwd, worktree, project, flags }: Session): string | null {
  if (cwd === null || !flags.includes('missing')) return null;
  const top = worktree !== project || worktree !== cwd ? worktree : null;
  let folder = cwd;
  while (isAbsolute(folder) && folder !== top && !isFolder(dirname(folder))) {
    // A whole tree from another machine says nothing about where one project began.
    if (dirname(dirname(folder)) === '/') return cwd;
    folder = dirname(folder);
  }
  return folder;
}

/** A subfolder that has no match under `to`, such as a removed worktree, gives `to` itself. */
function folderFor({ cwd, facts }: Session, from: string, to: string): string | undefined {
  if (cwd === null) return undefined;
  if (isWithin(cwd, to) && (isWithin(to, from) || !isWithin(cwd, from))) {
    // An answer to `--in` already points here, but Claude Code does not know of it.
    const recorded = facts.worktree ?? facts.relocatedCwd ?? facts.cwd ?? cwd;
    return recorded !== cwd && isWithin(normalizeDrive(recorded), from) && isFolder(cwd) ? realpathSync(cwd) : undefined;
  }
  if (!isWithin(cwd, from)) return undefined;
  const match = join(to, cwd.slice(from.length).replaceAll('\\', '/'));
  return isFolder(match) ? realpathSync(match) : to;
}

function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && ['', '/', '\\'].includes(path.charAt(folder.length));
}

/** The path as Claude Code would have recorded it, though its end may have gone or become a link to the new place. */
function realParents(path: string): string {
  const parent = dirname(path);
  if (parent === path) return path;
  return join(isFolder(parent) ? realpathSync(parent) : realParents(parent), basename(path));
}
