import { randomUUID } from 'node:crypto';
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Transcript } from '../../../src/demo/transcript.ts';
import { Author } from './author.ts';
import type { Store } from './cache.ts';

/** A guest's name, a word from its middle and the last words of its conversation. */
export const GUEST = { name: 'jackdaw-guest-session', word: 'zookeeping', end: 'Nothing follows this reply' };

export interface GuestShape {
  bytes: number;
  /** Rows to put in the middle. */
  middle?: (transcript: Transcript, author: Author) => unknown;
}

/** Adds one more session to a store, to be changed freely or to be huge, and then removed. */
export function addGuest({ cwd, newest }: Store, { bytes, middle }: GuestShape) {
  const [id, author] = [randomUUID(), new Author(0)];
  const base = join(dirname(newest.path), id);
  const path = `${base}.jsonl`;
  const transcript = new Transcript({ id, cwd, at: Date.now() - 86_400_000, step: 1 });
  const file = openSync(path, 'wx', 0o600);
  const writeHalf = () => {
    for (const piece of author.write(transcript, cwd, bytes / 2)) {
      writeFileSync(file, piece);
      transcript.calls.length = 0;
    }
  };
  writeHalf();
  transcript.name(GUEST.name).prompt(`Is ${GUEST.word} on?`);
  middle?.(transcript, author);
  transcript.reply('It is.');
  writeHalf();
  writeFileSync(file, transcript.prompt('Is that all?').reply(GUEST.end).exit().flush());
  closeSync(file);
  const remove = () => {
    for (const target of [path, base]) rmSync(target, { recursive: true, force: true });
  };
  return { id, path, transcript, remove };
}

export type Guest = ReturnType<typeof addGuest>;
