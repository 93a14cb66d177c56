import { realpathSync, renameSync, symlinkSync, unlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { neededResults, possibleForks } from '../../catalog/needed-results.ts';
import type { Belongings } from '../../claude/belongings.ts';
import { relocationRows } from '../../claude/relocation.ts';
import { sideFolderOf } from '../../claude/store.ts';
import { toolResultsIn } from '../../claude/tool-results.ts';
import { appendRows } from '../../claude/transcript/append.ts';
import { codeOf, Failure } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import { makePrivateFolder } from '../../vault/atomic.ts';
import { eraseMirrored, inBackground, mirror } from '../../vault/files/mirror.ts';
import { isDuplicate, look } from '../../vault/files/tree.ts';
import { updateNotes } from '../../vault/notes.ts';
import type { Bulk } from '../bulk.ts';
import { takeStock } from '../purge/candidates.ts';
import { refuseIfHeld } from '../purge/remove.ts';
import { putBack } from '../put-back.ts';
import { refreshPin } from '../refresh-pin.ts';
import { holdersNow } from '../turn.ts';

export interface Move {
  session: Session;
  /** Where it will resume. */
  folder: string;
  /** Where its transcript will be. */
  path: string;
}

export async function moveSessions(catalog: Catalog, moves: Move[], bulk: Bulk): Promise<Move[]> {
  const planned = moves.map((move) => ({ ...move, session: putBack(catalog, move.session), title: move.session.title }));
  const sessions = planned.map(({ session }) => session);
  const stock = await takeStock(catalog);
  // Rows name tool results by their whole path, so those that are named stay at the old one as well.
  const results = sessions.flatMap(({ path }) => toolResultsIn(sideFolderOf(path)));
  const named = await neededResults(results, [...sessions, ...possibleForks(sessions, catalog.sessions)]);
  return bulk.each(planned, (move) => moveSession(catalog, move, stock, named));
}

/** The session is whole after each step, and until the last it still belongs to the old folder, so a second run finishes it. */
async function moveSession(
  catalog: Catalog,
  { session, folder, path }: Move,
  stock: Belongings,
  named: Set<string>,
): Promise<void> {
  const { id } = session;
  makePrivateFolder(dirname(path));
  const changesSlug = realpathSync(dirname(path)) !== realpathSync(dirname(session.path));
  const filed = stock.of(id).filter((belonging) => changesSlug && dirname(belonging.path) === dirname(session.path));
  const sides = filed.map(({ path: from }) => ({ from, to: join(dirname(path), basename(from)) }));
  if (changesSlug && look(path) && !isCopy(session.path, path))
    throw new Failure(`Another transcript with its id is at ${path}.`);

  for (const { from, to } of sides) await inBackground(mirror(from, to));
  refuseIfHeld(id, holdersNow(catalog));
  if (changesSlug) await moveTranscript(session.path, path);
  for (const { from, to } of sides) eraseMirrored(from, to, named);
  appendRows(path, relocationRows(id, session.facts, folder));
  if (session.notes.folder !== undefined) updateNotes(catalog.vault, id, { folder: undefined });
  await inBackground(refreshPin(catalog, id, [path]));
}

async function moveTranscript(from: string, to: string): Promise<void> {
  if (look(from)?.isSymbolicLink()) {
    // A relative link would lead nowhere from another folder.
    if (!look(to)) symlinkSync(realpathSync(from), to);
    return unlinkSync(from);
  }
  try {
    if (!look(to)) return renameSync(from, to);
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
  }
  await inBackground(mirror(from, to));
  const unchanged = isCopy(from, to);
  unlinkSync(unchanged ? from : to);
  if (!unchanged) throw new Failure('It changed while it was being moved.');
}

function isCopy(path: string, other: string): boolean {
  const stats = look(path);
  if (!stats) throw new Failure(`${path} has gone.`);
  if (stats.isSymbolicLink()) return realpathSync(path) === realpathSync(other);
  return isDuplicate({ path, stats }, other);
}
