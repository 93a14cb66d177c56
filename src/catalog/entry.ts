import { readSync, type Stats } from 'node:fs';
import { basename, dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { sessionIdOf } from '../claude/store.ts';
import { withTranscript } from '../claude/transcript/open.ts';
import { type Scan, scanTranscript } from '../claude/transcript/scan.ts';
import type { Facts } from '../session/facts.ts';
import { codeOf, messageOf } from '../session/failure.ts';
import { labelsOf } from '../session/labels.ts';
import { newestFirst } from '../session/session.ts';
import { PackWriter, type Parts, type Segment } from './packs.ts';
import { TextCollector } from './text-collector.ts';
import { type Unsettled, unsettledSubagents } from './unsettled.ts';

const FINGERPRINT_BYTES = 2048;

/** A file as it was when last looked at. */
export interface FileState {
  path: string;
  /** The folder that holds it. */
  filedIn: string;
  size: number;
  mtime: number;
  ctime: number;
  ino: number;
  born: number;
}

/** What the index holds for one transcript. */
export interface Entry extends FileState, Scan {
  /** A checksum of both ends of what was read, which tells a file that grew from one that was rewritten. */
  fingerprint: number;
  /** `labelsOf` its facts, since folding every title is slow. */
  labels: string;
  /** `facts.firstUuid` hashed to 52 bits, which is much quicker to look up. */
  lineage?: number | undefined;
  /** Undefined until something has needed to search it: the facts alone are read in under half the time. */
  text: Segment[] | undefined;
  unsettled?: Unsettled;
  /** Why the file could not be read. */
  unreadable?: string;
}

export interface Job {
  file: FileState;
  earlier: Entry | undefined;
  withText: boolean;
}

export interface Scanned {
  path: string;
  /** Undefined if the file has gone. */
  entry: Entry | undefined;
  /** The earlier entry's text still stands. */
  extended: boolean;
}

export function fileState(path: string, { size, mtimeMs, ctimeMs, ino, birthtimeMs }: Stats): FileState {
  return {
    path,
    filedIn: path.slice(0, path.lastIndexOf('/')),
    size,
    mtime: mtimeMs,
    ctime: ctimeMs,
    ino,
    born: Math.floor(birthtimeMs),
  };
}

export function isCurrent(entry: Entry, { size, ctimeMs, ino }: Stats): boolean {
  return entry.size === size && entry.ctime === ctimeMs && entry.ino === ino && !entry.unreadable;
}

/** Entries in the order of their sessions. */
export function inOrder(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, path: entry.path, updatedAt: entry.facts.tail.updatedAt ?? null, modifiedAt: entry.mtime }))
    .sort(newestFirst)
    .map(({ entry }) => entry);
}

/** Scans some transcripts, and stores their text in the cache folder. */
export function scanBatch(jobs: Job[], cache: string): Scanned[] {
  const writer = new PackWriter(cache);
  const results = jobs.map((job) => scanFile(job, (parts) => writer.add(parts)));
  writer.flush();
  return results;
}

export function scanFile({ file, earlier, withText }: Job, store: (parts: Parts) => Segment): Scanned {
  const { path } = file;
  try {
    return withTranscript(path, (fd, stats) => {
      const base = earlier && (earlier.text || !withText) && onlyGrew(earlier, fd, stats) ? earlier : undefined;
      const text = base?.text?.slice() ?? (withText ? [] : undefined);
      const collector = text && new TextCollector((parts) => text.push(store(parts)));
      const scan = scanTranscript(
        fd,
        stats.size,
        { id: sessionIdOf(path), slug: basename(dirname(path)), text: collector },
        base,
      );
      collector?.flush();
      const unsettled = unsettledSubagents(path, scan.facts);
      const marks = { fingerprint: fingerprint(fd, scan.offset), labels: labelsOf(scan.facts), lineage: lineageOf(scan.facts) };
      const entry = { ...fileState(path, stats), ...scan, ...marks, text, unsettled };
      return { path, entry, extended: base !== undefined };
    });
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { path, entry: undefined, extended: false };
    const facts: Facts = { tail: { ending: 'idle' }, turns: 0 };
    const entry = { ...file, facts, offset: 0, fingerprint: 0, labels: labelsOf(facts), text: [], unreadable: messageOf(error) };
    return { path, entry, extended: false };
  }
}

function onlyGrew(earlier: Entry, fd: number, { ino, size }: Stats): boolean {
  if (earlier.unreadable || earlier.end === 'unterminated' || ino !== earlier.ino || size <= earlier.size) return false;
  return fingerprint(fd, earlier.offset) === earlier.fingerprint;
}

function lineageOf({ firstUuid }: Facts): number | undefined {
  return firstUuid ? crc32(firstUuid) * 2 ** 20 + (crc32(firstUuid.slice(0, 18)) >>> 12) : undefined;
}

const sample = Buffer.allocUnsafeSlow(2 * FINGERPRINT_BYTES);

function fingerprint(fd: number, offset: number): number {
  const length = Math.min(FINGERPRINT_BYTES, offset);
  const head = readSync(fd, sample, 0, length, 0);
  return crc32(sample.subarray(0, head + readSync(fd, sample, head, length, offset - length)));
}
