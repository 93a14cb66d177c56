import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { ifPresent, listFolder, type Report } from '../claude/disk.ts';
import type { Notes } from '../session/session.ts';
import { readDocument, writeDocument } from './document.ts';
import { withLock } from './lock.ts';
import type { Vault } from './vault.ts';

const NotesSchema: v.GenericSchema<unknown, Notes> = v.object({
  prompt: v.optional(v.string()),
  folder: v.optional(v.string()),
  claudeFlags: v.optional(v.array(v.string())),
  unavailableCall: v.optional(v.string()),
  crash: v.optional(v.object({ at: v.number(), modifiedAt: v.number() })),
});

function notesRoot({ data }: Vault): string {
  return join(data, 'sessions');
}

/** Everything that reprise stores about one session, so that it can move to the trash with it. */
export function notesFolder(vault: Vault, id: string): string {
  return join(notesRoot(vault), id);
}

export function readNotes(vault: Vault, id: string): Notes {
  return readDocument(notesFile(vault, id), NotesSchema) ?? {};
}

/** By session id. A file that cannot be used is reported and left out. */
export function readAllNotes(vault: Vault, report: Report): Map<string, Notes> {
  return new Map(
    listFolder(notesRoot(vault), report).map(({ name: id }) => [
      id,
      ifPresent(notesFile(vault, id), () => readNotes(vault, id), report) ?? {},
    ]),
  );
}

/** Merges a change into a session's notes; `undefined` removes a field. */
export function updateNotes(vault: Vault, id: string, change: Notes | ((notes: Notes) => Notes)): void {
  withLock(vault, `notes-${id}`, () => {
    const old = readNotes(vault, id);
    const notes = { ...old, ...(typeof change === 'function' ? change(old) : change) };
    if (Object.values(notes).some((value) => value !== undefined)) writeDocument(notesFile(vault, id), notes);
    else rmSync(notesFile(vault, id), { force: true });
  });
}

function notesFile(vault: Vault, id: string): string {
  return join(notesFolder(vault, id), 'notes.json');
}
