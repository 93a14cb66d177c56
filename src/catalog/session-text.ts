import { locate } from '../session/fold.ts';
import type { Outline } from '../session/session.ts';
import type { Cache } from './cache.ts';
import type { Catalog } from './catalog.ts';
import { type Entry, scanFile } from './entry.ts';
import { releaseOptimiser } from './optimiser.ts';
import { LazyOutline } from './outline.ts';
import { PART, PackReader, type Part, SEPARATOR, type Segment } from './packs.ts';
import { type Needle, needleFor } from './sieve.ts';
import { plainEntry } from './stored-entry.ts';

const [BEFORE, AFTER] = [30, 160];
const SEPARATOR_BYTE = SEPARATOR.charCodeAt(0);

type Look<T> = (read: (part: Part) => Buffer | undefined) => T | undefined;

/** Looks for folded text in sessions' conversations. Close it after use. */
export class SessionText {
  readonly #cache: Cache;
  readonly #reader: PackReader;
  /** Text that is not in the index is on its way there, and is not worth reading twice. */
  readonly #indexing: boolean;

  constructor({ cache, complete, progress }: Pick<Catalog, 'cache' | 'complete' | 'progress'>) {
    this.#cache = cache;
    this.#reader = new PackReader(cache.folder);
    this.#indexing = !complete || progress !== null;
  }

  holds(session: Outline, needle: Needle, part: Part): boolean {
    const look: Look<true> = (read) => read(part)?.includes(needle.bytes) || undefined;
    return this.#find(session, part === PART.folded ? needle : undefined, look) ?? false;
  }

  /** The text around the first mention of a word, on one line. */
  snippet(session: Outline, word: string): string | undefined {
    return this.#find(session, needleFor(word), (read) => {
      const folded = read(PART.folded);
      const at = folded?.indexOf(word) ?? -1;
      if (!folded || at < 0) return undefined;
      const rank = separatorsBefore(folded, at);
      const original = read(PART.original);
      return original && excerpt(itemAt(original, rank), word);
    });
  }

  close(): void {
    this.#reader.close();
  }

  /** With a needle, segments whose folded text cannot hold it are passed over. */
  #find<T>(session: Outline, needle: Needle | undefined, look: Look<T>): T | undefined {
    const entry = session instanceof LazyOutline ? session.entry : this.#cache.entries.get(session.path);
    const segments = entry?.text;
    if (!segments) return entry && !this.#indexing ? this.#findInTranscript(entry, '', look) : undefined;
    for (let index = 0; index < segments.length; index++) {
      const segment = segments[index] as Segment;
      const possible = needle ? this.#reader.mayHold(segment, needle) : true;
      if (possible === false) continue;
      let lost = possible === undefined;
      const found = look((part) => {
        const bytes = this.#reader.read(segment, part);
        lost ||= !bytes;
        return bytes;
      });
      if (lost) return this.#findInTranscript(entry, segment[0], look);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The cache is read-only, damaged, or was just tidied by another process. The answer must not depend on that. */
  #findInTranscript<T>(entry: Entry, pack: string, look: Look<T>): T | undefined {
    let found: T | undefined;
    this.#cache.distrust(pack);
    releaseOptimiser();
    scanFile({ file: plainEntry(entry), earlier: undefined, withText: true }, (parts) => {
      found ??= look((part) => parts[part]);
      return ['', 0, 0, 0, 0];
    });
    return found;
  }
}

function separatorsBefore(part: Buffer, end: number): number {
  let count = 0;
  for (let at = part.indexOf(SEPARATOR_BYTE); at >= 0 && at < end; at = part.indexOf(SEPARATOR_BYTE, at + 1)) count++;
  return count;
}

function itemAt(part: Buffer, rank: number): string {
  let start = 0;
  for (let left = rank; left > 0; left--) start = part.indexOf(SEPARATOR_BYTE, start) + 1;
  return part.toString('utf8', start, part.indexOf(SEPARATOR_BYTE, start));
}

function excerpt(message: string, word: string): string {
  const [start, end] = locate(message, word) ?? [0, 0];
  const before = message.slice(Math.max(0, start - BEFORE), start);
  const lead = start > BEFORE ? `…${before.replace(/^\S{0,12}\s/, '')}` : before;
  const text = `${lead}${message.slice(start, end + AFTER)}${end + AFTER < message.length ? '…' : ''}`;
  return text.replace(/\s+/g, ' ').toWellFormed();
}
