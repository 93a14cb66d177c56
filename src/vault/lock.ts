import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, type Report } from '../claude/disk.ts';
import { processStart } from '../claude/liveness.ts';
import { Failure } from '../session/failure.ts';
import { makePrivateFolder, uniqueName } from './atomic.ts';
import type { Vault } from './vault.ts';

const PATIENCE = 10_000;
const SESSION_PREFIX = 'session-';

/** A lock belongs to a live process, never to the clock. Each contender leaves a file; one that finds itself alone has the lock. */
interface Claim {
  name: string;
  pid: number;
  path: string;
  alive(): boolean;
}

export type Lock = { release(): void; heldBy?: undefined } | { heldBy: number };

/** Takes a lock, or says which process has it. It waits up to `patience` ms; the default only settles a tie. */
export function tryLock(vault: Vault, name: string, patience = 200): Lock {
  const deadline = Date.now() + patience;
  const path = join(locksFolder(vault), [encodeURIComponent(name), identity(process.pid), uniqueName()].join('@'));
  const release = (): void => rmSync(path, { force: true });
  makePrivateFolder(locksFolder(vault));
  for (;;) {
    writeFileSync(path, '', { mode: 0o600 });
    const rivals = claims(vault).filter((claim) => claim.name === name && claim.path !== path);
    const holder = rivals.find((claim) => claim.alive());
    if (!holder) {
      for (const dead of rivals) rmSync(dead.path, { force: true });
      return { release };
    }
    release();
    if (holder.pid === process.pid || Date.now() > deadline) return { heldBy: holder.pid };
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 + Math.random() * 20);
  }
}

/** Runs a short piece of synchronous work under a lock, waiting its turn. */
export function withLock<T>(vault: Vault, name: string, work: () => T): T {
  const lock = tryLock(vault, name, PATIENCE);
  if (lock.heldBy !== undefined)
    throw new Failure(`Another reprise (pid ${lock.heldBy}) is busy with ${name}. Try again when it has finished.`);
  try {
    return work();
  } finally {
    lock.release();
  }
}

/** Held while reprise runs Claude Code on a session, which counts as `running` from that moment. */
export function sessionLockName(id: string): string {
  return SESSION_PREFIX + id;
}

/** The other reprise processes that hold a session's lock, by session id. */
export function sessionLocks(vault: Vault, report?: Report): Map<string, number> {
  const held = claims(vault, report).filter(
    ({ name, pid, alive }) => name.startsWith(SESSION_PREFIX) && pid !== process.pid && alive(),
  );
  return new Map(held.map(({ name, pid }) => [name.slice(SESSION_PREFIX.length), pid]));
}

export function locksFolder({ data }: Vault): string {
  return join(data, 'locks');
}

function claims(vault: Vault, report?: Report): Claim[] {
  return listFolder(locksFolder(vault), report).flatMap(({ name: file }) => {
    const [name = '', owner] = file.split('@');
    if (!owner) return [];
    const pid = Number.parseInt(owner, 10);
    return [{ name: decodeURIComponent(name), pid, path: join(locksFolder(vault), file), alive: () => identity(pid) === owner }];
  });
}

function identity(pid: number): string {
  return `${pid}.${processStart(pid)?.replace(/\W/g, '')}`;
}
