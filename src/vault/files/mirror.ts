import {
  constants,
  copyFileSync,
  fsyncSync,
  linkSync,
  lutimesSync,
  readlinkSync,
  renameSync,
  rmSync,
  type Stats,
  symlinkSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { withTranscript } from '../../claude/transcript/open.ts';
import { codeOf, EXIT, Failure } from '../../session/failure.ts';
import { makePrivateFolder } from '../atomic.ts';
import { clearDraft, draftOf } from './draft.ts';
import { erase, type Found, isDuplicate, look, walk } from './tree.ts';

const CANNOT_LINK = ['EXDEV', 'EPERM', 'EMLINK', 'ENOTSUP', 'ENOSYS'];

interface Copy {
  from: string;
  to: string;
}

/** Work on files that hands each copy, its only slow step, to `atOnce` or `inBackground`. */
export type Copying<T = void> = Generator<Copy, T, void>;

export interface MirrorOptions {
  except?: ReadonlySet<string>;
  /** What to do where something different has the name: leave it, put the file beside it, or replace it. */
  clash?: 'leave' | 'beside' | 'replace';
  /** Older files are given this time. */
  notBefore?: number;
}

/** Gives each file under `from` a second name under `to`: a hard link or, where there can be none, a whole copy. */
export function* mirror(from: string, to: string, { except, clash = 'leave', notBefore = 0 }: MirrorOptions = {}): Copying {
  const folders = new Map([[dirname(from), dirname(to)]]);
  makePrivateFolder(dirname(to));
  for (const found of walk(from, except)) {
    const parent = folders.get(dirname(found.path));
    if (parent === undefined) continue;
    let target = found.path === from ? to : `${parent}/${basename(found.path)}`;
    while (clash === 'beside' && clashes(found, target)) target += '.restored';
    if (clashes(found, target)) {
      if (clash === 'leave' || !found.stats.isFile() || !look(target)?.isFile()) continue;
      yield* place(found, clearDraft(target));
      renameSync(draftOf(target), target);
    } else if (found.stats.isDirectory()) {
      makePrivateFolder(target);
      folders.set(found.path, target);
    } else if (!look(target)) {
      yield* place(freshened(found, notBefore), target);
    }
  }
}

/** Deletes the files under `from` that `to` holds as well, and nothing else. */
export function eraseMirrored(from: string, to: string, except?: ReadonlySet<string>): void {
  erase(from, except, (found) => isDraftFor(found.path, from, to) || isDuplicate(found, to + found.path.slice(from.length)));
}

/** Makes a hard link, or says that the file systems allow none. */
export function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if (CANNOT_LINK.includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}

/** Copies a file so that it appears whole or not at all, and never over another. */
export function* copyWhole({ path, stats }: Found, to: string): Copying {
  const draft = clearDraft(to);
  try {
    yield { from: path, to: draft };
    stamp(draft, stats);
    if (look(to)) throw new Failure(`${to} appeared while it was being copied there.`, EXIT.failed);
    renameSync(draft, to);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function stamp(path: string, { atimeMs, mtimeMs }: Pick<Stats, 'atimeMs' | 'mtimeMs'>): void {
  lutimesSync(path, atimeMs / 1000, mtimeMs / 1000);
}

export function flush(path: string): void {
  withTranscript(path, (fd) => fsyncSync(fd));
}

export function atOnce(work: Copying): void {
  for (const { from, to } of work) {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    flush(to);
  }
}

/** A copy reaches the disk before its original may go, so that a power cut cannot take both. */
export async function inBackground<T>(work: Copying<T>): Promise<T> {
  let step = work.next();
  while (!step.done) {
    step = await copyInBackground(step.value).then(
      () => work.next(),
      (error) => work.throw(error),
    );
  }
  return step.value;
}

async function copyInBackground({ from, to }: Copy): Promise<void> {
  const { copyFile, open } = process.getBuiltinModule('node:fs/promises');
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  const file = await open(to);
  await file.sync().finally(() => file.close());
}

/** A copy from `to` that was killed on its way. */
function isDraftFor(path: string, from: string, to: string): boolean {
  const original = `${dirname(path)}/${basename(path).slice(1, -'.part'.length)}`;
  return draftOf(original) === path && look(to + original.slice(from.length)) !== undefined;
}

function clashes(found: Found, target: string): boolean {
  const there = look(target);
  if (!there) return false;
  return found.stats.isDirectory() ? !there.isDirectory() : !isDuplicate(found, target);
}

function freshened({ path, stats }: Found, notBefore: number): Found {
  if (stats.mtimeMs >= notBefore) return { path, stats };
  stamp(path, { atimeMs: stats.atimeMs, mtimeMs: notBefore });
  return { path, stats: look(path) ?? stats };
}

/** A pipe or a socket holds no bytes, so one that cannot be linked is passed over. */
function* place(found: Found, to: string): Copying {
  if (found.stats.isSymbolicLink()) symlinkSync(readlinkSync(found.path), to);
  else if (!tryLink(found.path, to) && found.stats.isFile()) yield* copyWhole(found, to);
}
