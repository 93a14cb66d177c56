import { appendFileSync, chmodSync, readSync, realpathSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { ClaudeHome } from '../claude/home.ts';
import { sessionIdOf } from '../claude/store.ts';
import { withTranscript } from '../claude/transcript/open.ts';
import { makePrivateFolder, uniqueName } from './atomic.ts';
import { clearDraft, draftOf } from './files/draft.ts';
import { type Copying, copyWhole, mirror, stamp, tryLink } from './files/mirror.ts';
import { agreeBetween, erase, type Found, hasSameStamp, isOneFile, look } from './files/tree.ts';

/** A hard link is cut when its original is, so transcripts up to this size also get a copy of their own. */
const LARGEST_SPARE = 256e6;
const CHUNK = 2 ** 20;
const SAMPLE = 2 ** 16;

/** Where a pin keeps what a transcript held before it was cut or rewritten. */
export function earlierFolder(pin: string): string {
  return join(pin, 'earlier');
}

/** The place in a pin for a transcript. */
export function placeInPin(pin: string, transcript: string): string {
  return join(pin, 'projects', basename(dirname(transcript)), basename(transcript));
}

/** Adds new and replaced side files to a pin. None is ever taken out, since its absence may be the sweep's work. */
export function* keepSideFiles(home: ClaudeHome, kept: string, paths: string[]): Copying {
  const pin = pinOf(kept);
  for (const path of paths.filter(look)) {
    const filed = path.startsWith(`${home.projects}/`);
    yield* mirror(path, filed ? join(dirname(kept), basename(path)) : join(pin, relative(home.root, path)), { clash: 'replace' });
  }
}

/** Brings a pin's transcript up to date, touching nothing if it is. Gives the place of an earlier one that had to be set aside. */
export function* keepTranscript(transcript: string, kept: string): Copying<string | undefined> {
  const source = { path: realpathSync(transcript), stats: statSync(transcript) };
  const held = look(kept);
  if (held && isOneFile(held, source.stats)) return undefined;
  makePrivateFolder(dirname(kept));
  const linked = tryLink(source.path, clearDraft(kept));
  if (!linked) return yield* follow(source, kept, kept);
  const earlier = held && !isStartOf(kept, source) ? yield* setAside(kept, kept) : undefined;
  if (earlier) erase(spareOf(kept));
  renameSync(draftOf(kept), kept);
  return earlier;
}

/** The same for the spare copy, which a transcript needs only while the pin shares it with Claude Code. */
export function* keepSpare(kept: string): Copying<string | undefined> {
  const stats = statSync(kept);
  if (stats.size > LARGEST_SPARE || (stats.nlink === 1 && !look(spareOf(kept)))) return undefined;
  return yield* follow({ path: kept, stats }, spareOf(kept), kept);
}

/** Makes `copy` the same as a transcript, at the cost of the new bytes alone. */
function* follow(source: Found, copy: string, kept: string): Copying<string | undefined> {
  const held = look(copy);
  if (held && hasSameStamp(held, source.stats)) return undefined;
  const earlier = held && !isStartOf(copy, source) ? yield* setAside(copy, kept) : undefined;
  if (held && !earlier) {
    appendRest(source, copy, held.size);
    stamp(copy, source.stats);
  } else {
    yield* copyWhole(source, clearDraft(copy));
    // A copy has its original's mode, which may let others read it, or nobody add to it.
    chmodSync(draftOf(copy), 0o600);
    renameSync(draftOf(copy), copy);
  }
  return earlier;
}

function appendRest({ path, stats }: Found, copy: string, from: number): void {
  const buffer = Buffer.allocUnsafe(CHUNK);
  withTranscript(path, (fd) => {
    for (let at = from; at < stats.size; at += CHUNK)
      appendFileSync(copy, buffer.subarray(0, readSync(fd, buffer, 0, Math.min(CHUNK, stats.size - at), at)));
  });
}

function* setAside(file: string, kept: string): Copying<string> {
  const earlier = join(earlierFolder(pinOf(kept)), uniqueName(), `${sessionIdOf(kept)}.jsonl`);
  yield* mirror(file, earlier);
  return earlier;
}

/** Going by both ends of the shorter file, as the index does. */
function isStartOf(copy: string, { path, stats }: Found): boolean {
  const { size } = statSync(copy);
  const ends = [0, Math.max(0, size - SAMPLE)];
  return size <= stats.size && ends.every((from) => agreeBetween(copy, path, from, Math.min(size, from + SAMPLE)));
}

function spareOf(kept: string): string {
  return join(pinOf(kept), 'spare.jsonl');
}

function pinOf(kept: string): string {
  return dirname(dirname(dirname(kept)));
}
