import { existsSync } from 'node:fs';
import type { Catalog } from '../catalog/catalog.ts';
import { ifPresent, ignore, listFolder } from '../claude/disk.ts';
import { messageOf, type Problem } from '../session/failure.ts';
import { isDraft } from '../vault/files/draft.ts';
import { pinsRoot } from '../vault/pins.ts';
import { removeAbandonedScratch } from '../vault/scratch.ts';
import { batchTime, journalFile, trashRoot } from '../vault/trash/layout.ts';
import { lockMoves, recovered } from './turn.ts';

/** What there is to do, found without writing anything. */
export interface Chores {
  /** Batches that have had their time in the trash. */
  expired: string[];
  /** What a killed process was making or deleting. */
  debris: string[];
  /** The ids of sessions that have notes and seem to be gone. */
  forgotten: string[];
}

/** Settles a move that a killed reprise left half done. It never stops a command: `upkeep` says what went wrong. */
export function recover(catalog: Catalog): void {
  if (!existsSync(journalFile(catalog.vault))) return;
  const settle = (): void => {
    const lock = lockMoves(catalog, true);
    if (lock.heldBy !== undefined) return;
    ifPresent('', () => recovered(catalog), ignore);
    lock.release();
  };
  ifPresent('', settle, ignore);
}

/** Expires the trash, refreshes pins, and drops the notes of sessions that are gone. It gives way to a move in hand. */
export async function upkeep(catalog: Catalog): Promise<Problem[]> {
  const { vault, survey } = catalog;
  ifPresent(vault.data, () => removeAbandonedScratch(vault), ignore);
  const chores = findChores(catalog);
  const idle = survey.pins.size === 0 && Object.values(chores).every((list) => list.length === 0);
  if (!catalog.complete || (idle && !existsSync(journalFile(vault)))) return [];
  try {
    const { doChores } = await import('./chores.ts');
    const lock = lockMoves(catalog, true);
    return lock.heldBy === undefined ? await doChores(catalog, chores).finally(lock.release) : [];
  } catch (error) {
    return [{ path: vault.data, message: `The trash and pins could not be looked after: ${messageOf(error)}` }];
  }
}

function findChores(catalog: Catalog): Chores {
  const { vault, survey, storeProblems, config, host } = catalog;
  const names = (folder: string): string[] => listFolder(folder, ignore).map(({ name }) => name);
  const inTrash = names(trashRoot(vault));
  const forgotten = new Set(storeProblems.length === 0 ? survey.notes.keys() : []);
  if (forgotten.size > 0) for (const { id } of catalog.where(({ id }) => forgotten.has(id))) forgotten.delete(id);
  return {
    expired: inTrash.filter((name) => batchTime(name) + config.trashFor <= host.now()),
    debris: [
      ...inTrash.filter((name) => isDraft(name) || name.endsWith('.tmp')).map((name) => `${trashRoot(vault)}/${name}`),
      ...names(pinsRoot(vault)).flatMap((name) => (isDraft(name) ? `${pinsRoot(vault)}/${name}` : [])),
    ],
    forgotten: [...forgotten],
  };
}
