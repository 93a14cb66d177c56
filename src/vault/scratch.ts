import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ignore, listFolder } from '../claude/disk.ts';
import { isAbandoned, uniqueName, writeAtomically } from './atomic.ts';
import type { Vault } from './vault.ts';

/** A path for a private file that lasts only while another program needs it. */
export function scratchPath(vault: Vault, extension: string): string {
  return join(scratchFolder(vault), `${uniqueName()}.${extension}`);
}

/** Keeps these files, given as content by path, for as long as the work takes. */
export async function withScratch<T>(vault: Vault, files: Record<string, string>, work: () => Promise<T>): Promise<T> {
  removeAbandonedScratch(vault);
  try {
    for (const [path, content] of Object.entries(files)) writeAtomically(path, content, { flush: false });
    return await work();
  } finally {
    for (const path of Object.keys(files)) rmSync(path, { force: true });
  }
}

/** Removes what a killed reprise left behind. */
export function removeAbandonedScratch(vault: Vault): void {
  for (const { name } of listFolder(scratchFolder(vault), ignore)) {
    if (isAbandoned(name)) rmSync(join(scratchFolder(vault), name), { force: true });
  }
}

function scratchFolder({ data }: Vault): string {
  return join(data, 'scratch');
}
