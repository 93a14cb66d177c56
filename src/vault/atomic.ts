import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { processStart } from '../claude/liveness.ts';

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Replaces a file whole or not at all, for its owner alone. Without `flush` it may not survive a power cut. */
export function writeAtomically(path: string, data: string | Uint8Array, { flush = true } = {}): void {
  const temporary = `${path}.${uniqueName()}.tmp`;
  makePrivateFolder(dirname(path));
  try {
    writeFileSync(temporary, data, { mode: 0o600, flush });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Starts with this process's id, so that what a dead process left behind can be told from work in hand. */
export function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** The process that made a file named with `uniqueName`. */
export function makerOf(name: string): number | undefined {
  return Number(/(?:^|\.)(\d+)-[a-z0-9]+\.\w+$/.exec(name)?.[1]) || undefined;
}

/** Whether a file named with `uniqueName` has outlived its maker. */
export function isAbandoned(name: string): boolean {
  const maker = makerOf(name);
  return maker !== undefined && processStart(maker) === undefined;
}
