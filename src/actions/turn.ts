import type { Context } from '../catalog/context.ts';
import { ignore, type Report } from '../claude/disk.ts';
import { readProcesses } from '../claude/processes.ts';
import { codeOf, Failure } from '../session/failure.ts';
import { type Lock, sessionLocks, tryLock } from '../vault/lock.ts';
import { Trash } from '../vault/trash/trash.ts';

const PATIENCE = 60_000;

/** Runs work that moves sessions' files, one reprise at a time, after settling whatever a killed one left. */
export async function inTurn<T>(context: Context, work: (trash: Trash) => Promise<T>, { freesSpace = false } = {}): Promise<T> {
  const deadline = performance.now() + PATIENCE;
  for (;;) {
    const lock = lockMoves(context, freesSpace);
    if (lock.heldBy === undefined) {
      try {
        return await work(recovered(context));
      } finally {
        lock.release();
      }
    }
    if (performance.now() > deadline)
      throw new Failure(`Another reprise (pid ${lock.heldBy}) is moving sessions. Try again when it has finished.`);
    await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
  }
}

export function recovered(context: Context): Trash {
  const trash = new Trash(context);
  trash.recover();
  return trash;
}

/** A disk too full to hold a lock is too full for anyone to move a session, so deleting may go ahead without one. */
export function lockMoves({ vault }: Context, freesSpace = false): Lock {
  try {
    return tryLock(vault, 'moves', 0);
  } catch (error) {
    if (freesSpace && isFullDisk(error)) return { release: ignore };
    throw error;
  }
}

export function isFullDisk(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(codeOf(error) ?? '');
}

/** The process that holds each session at this moment. Not being able to tell is an error. */
export function holdersNow({ home, vault }: Context): Map<string, number> {
  const report: Report = ({ path, message }) => {
    // A record may be caught half written; a system error would hide them all.
    if (/^E[A-Z]+:/.test(message)) throw new Failure(`reprise cannot tell which sessions are running: ${path}: ${message}`);
  };
  const claude = [...readProcesses(home, report).holders].map(([id, { pid }]) => [id, pid] as const);
  return new Map([...sessionLocks(vault), ...claude]);
}
