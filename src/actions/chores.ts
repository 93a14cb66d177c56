import type { Catalog } from '../catalog/catalog.ts';
import { eachPaced } from '../catalog/pace.ts';
import { everySessionId } from '../claude/census.ts';
import { ifPresent, ignore } from '../claude/disk.ts';
import { messageOf, type Problem } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { inBackground } from '../vault/files/mirror.ts';
import { erase } from '../vault/files/tree.ts';
import { notesFolder, readNotes } from '../vault/notes.ts';
import { pinnedTranscript } from '../vault/pins.ts';
import { batchFolder, readBatch } from '../vault/trash/batch.ts';
import { quoted } from './bulk.ts';
import { deleteBatch } from './delete-batch.ts';
import { refreshPin } from './refresh-pin.ts';
import { holdersNow, recovered } from './turn.ts';
import type { Chores } from './upkeep.ts';

/** For a caller that has the turn to move sessions. */
export async function doChores(catalog: Catalog, { expired, debris, forgotten }: Chores): Promise<Problem[]> {
  const { vault } = catalog;
  const problems: Problem[] = [];
  const report = (problem: Problem): number => problems.push(problem);
  const settled = ifPresent(vault.data, () => recovered(catalog), report);
  await eachPaced(debris, (path) => ifPresent(path, () => erase(path), report));
  // A batch that cannot be read is never deleted unasked.
  for (const id of settled ? expired : [])
    if (ifPresent(batchFolder(vault, id), () => readBatch(vault, id), ignore)) await deleteBatch(vault, id);
  if (settled && forgotten.length > 0) ifPresent(vault.data, () => dropNotes(catalog, forgotten), report);
  return [...problems, ...(await refreshPins(catalog))];
}

async function refreshPins(catalog: Catalog): Promise<Problem[]> {
  const problems: Problem[] = [];
  const byId = new Map<string, Session[]>();
  for (const session of catalog.where(({ id }) => catalog.survey.pins.has(id)))
    byId.set(session.id, [...(byId.get(session.id) ?? []), session]);
  for (const [id, sessions] of byId) {
    const [session] = sessions as [Session];
    try {
      const earlier = await inBackground(
        refreshPin(
          catalog,
          id,
          sessions.map(({ path }) => path),
        ),
      );
      const message = `The transcript of ${quoted(session)} was cut or rewritten. Its pin kept the earlier one: ${earlier}`;
      if (earlier) problems.push({ path: earlier, message });
    } catch (error) {
      problems.push({ path: session.path, message: `The pin of ${quoted(session)} is out of date: ${messageOf(error)}` });
    }
    await eachPaced([id], ignore);
  }
  return problems;
}

/** The catalog may be older than a restore or a branch, so the disk has the last word. */
function dropNotes(catalog: Catalog, ids: string[]): void {
  const { vault, home } = catalog;
  const [holders, present] = [holdersNow(catalog), everySessionId(home)];
  for (const id of present ? ids : []) {
    if (present?.has(id) || holders.has(id) || pinnedTranscript(vault, id)) continue;
    // Notes from a newer reprise are not this one's to delete.
    if (ifPresent(id, () => readNotes(vault, id), ignore)) erase(notesFolder(vault, id));
  }
}
