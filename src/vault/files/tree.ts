import { lstatSync, readdirSync, readlinkSync, readSync, rmdirSync, type Stats, unlinkSync } from 'node:fs';
import { ifPresent, ignore } from '../../claude/disk.ts';
import { withTranscript } from '../../claude/transcript/open.ts';

const CHUNK = 2 ** 20;

const NOTHING: ReadonlySet<string> = new Set();

export interface Found {
  path: string;
  stats: Stats;
}

/** What is at a path. A link is itself, never what it leads to. */
export function look(path: string): Stats | undefined {
  return ifPresent(path, () => lstatSync(path, { throwIfNoEntry: false }));
}

/** A path and all that is under it, each folder before its contents, following no link. */
export function* walk(path: string, except = NOTHING): Generator<Found, void, void> {
  const stats = except.has(path) ? undefined : look(path);
  if (!stats) return;
  yield { path, stats };
  if (!stats.isDirectory()) return;
  for (const name of ifPresent(path, () => readdirSync(path)) ?? []) yield* walk(`${path}/${name}`, except);
}

/** The size and newest change of the files under some paths. A file with two names counts once, and one out of reach not at all. */
export function measure(paths: string[], except = NOTHING, seen = new Set<string>()): { bytes: number; modifiedAt: number } {
  const total = { bytes: 0, modifiedAt: 0 };
  const add = (path: string): void => {
    for (const { stats } of walk(path, except)) {
      total.modifiedAt = Math.max(total.modifiedAt, stats.mtimeMs);
      if (stats.isDirectory()) continue;
      const inode = `${stats.dev}:${stats.ino}`;
      if (!seen.has(inode)) total.bytes += stats.size;
      seen.add(inode);
    }
  };
  for (const path of paths) ifPresent(path, () => add(path), ignore);
  return total;
}

/** Deletes the files under a path that pass a test, and the folders that this empties. Gives the bytes that no other name holds. */
export function erase(root: string, except = NOTHING, may: (found: Found) => boolean = () => true): number {
  let freed = 0;
  for (const { path, stats } of [...walk(root, except)].reverse()) {
    if (stats.isDirectory()) {
      removeIfEmpty(path);
      continue;
    }
    const current = look(path);
    if (!current || !may({ path, stats: current })) continue;
    unlinkSync(path);
    if (current.nlink === 1) freed += current.size;
  }
  return freed;
}

function removeIfEmpty(folder: string): void {
  ifPresent(folder, () => rmdirSync(folder), ignore);
}

export function isOneFile(a: Stats, b: Stats): boolean {
  return a.ino === b.ino && a.dev === b.dev;
}

/** A copy is given its original's time, which is set with less precision than it is read. */
export function hasSameStamp(a: Stats, b: Stats): boolean {
  return a.size === b.size && Math.abs(a.mtimeMs - b.mtimeMs) < 0.01;
}

/** Whether `other` holds the same as this file or link. */
export function isDuplicate({ path, stats }: Found, other: string): boolean {
  const theirs = look(other);
  if (!theirs) return false;
  if (isOneFile(stats, theirs)) return true;
  if (stats.isSymbolicLink()) return theirs.isSymbolicLink() && readlinkSync(path) === readlinkSync(other);
  if (!stats.isFile() || !theirs.isFile() || stats.size !== theirs.size) return false;
  return hasSameStamp(stats, theirs) || agreeBetween(path, other, 0, stats.size);
}

/** Whether two files hold the same bytes between two offsets. */
export function agreeBetween(first: string, second: string, from: number, to: number): boolean {
  const buffers = [first, second].map(() => Buffer.allocUnsafe(Math.min(CHUNK, to - from))) as [Buffer, Buffer];
  const read = (fd: number, into: Buffer, at: number): Buffer =>
    into.subarray(0, readSync(fd, into, 0, Math.min(CHUNK, to - at), at));
  return withTranscript(first, (a) =>
    withTranscript(second, (b) => {
      for (let at = from; at < to; at += CHUNK) if (!read(a, buffers[0], at).equals(read(b, buffers[1], at))) return false;
      return true;
    }),
  );
}
