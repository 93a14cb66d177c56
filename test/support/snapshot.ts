import { existsSync, mkdtempSync, readFileSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { onTestFinished } from 'vitest';
import { walk } from '../../src/vault/files/tree.ts';

const MEMORY_DISK = '/dev/shm';

/** The content of every file, and the target of every link, under some folders. */
export function snapshot(...folders: string[]): Record<string, string> {
  const files = folders.flatMap((folder) => [...walk(folder)]).filter(({ stats }) => !stats.isDirectory());
  return Object.fromEntries(
    files.map(({ path, stats }) => [path, stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'latin1')]),
  );
}

export const hasOtherFileSystem = existsSync(MEMORY_DISK) && statSync(MEMORY_DISK).dev !== statSync(tmpdir()).dev;

/** A folder that no hard link from a test's store can reach. */
export function otherFileSystem() {
  const folder = mkdtempSync(`${MEMORY_DISK}/reprise-`);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
