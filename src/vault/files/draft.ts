import { renameSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';

/** Where a file or folder is made, or taken apart. The name is fixed, so that the next run finds what a killed one left. */
export function draftOf(path: string): string {
  return `${dirname(path)}/.${basename(path)}.part`;
}

export function isDraft(name: string): boolean {
  return name.startsWith('.') && name.endsWith('.part');
}

export function clearDraft(path: string): string {
  rmSync(draftOf(path), { recursive: true, force: true });
  return draftOf(path);
}

/** Takes a folder out of use in one step, so that deleting it can stop anywhere. Gives its new path. */
export function retire(folder: string): string {
  renameSync(folder, clearDraft(folder));
  return draftOf(folder);
}
