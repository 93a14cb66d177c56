import { ignore, statIfPresent } from '../claude/disk.ts';
import type { ClaudeHome } from '../claude/home.ts';
import { projectFolders, transcriptsIn } from '../claude/store.ts';
import type { Cache } from './cache.ts';
import { compareEach, newestFirst } from './changes.ts';
import { type Entry, scanBatch } from './entry.ts';
import { cost } from './scan-pool.ts';

const MOST_BYTES = 12 * 2 ** 20;
const MOST_FILES = 50;

/** What the first screen is likely to show, checked against the disk: the index's newest entries, and files made since it was saved. */
export function glanceAt(cache: Cache, home: ClaudeHome): Entry[] {
  cache.loadNewest();
  const since = cache.entries.size > 0 ? cache.savedAt : 0;
  const changed = (path: string): boolean => since === 0 || (statIfPresent(path, ignore)?.mtimeMs ?? 0) >= since;
  const added = projectFolders(home, ignore)
    .filter(changed)
    .flatMap((folder) => transcriptsIn(folder, ignore))
    .filter((path) => !cache.entries.has(path) && changed(path));
  const jobs = newestFirst(compareEach(cache, [...cache.entries.keys(), ...added]));

  let budget = MOST_BYTES;
  const affordable = jobs.slice(0, MOST_FILES).flatMap((job) => {
    const factsOnly = { ...job, withText: false };
    if (cost(factsOnly) > budget) return [];
    budget -= cost(factsOnly);
    return [factsOnly];
  });
  for (const result of scanBatch(affordable, cache.folder)) cache.accept(result);
  // What was too much to read just now is left out, not shown as it used to be.
  const onDisk = new Map(jobs.filter(({ earlier }) => earlier).map(({ file }) => [file.path, file.ctime]));
  return [...cache.entries.values()].filter(({ path, ctime }) => ctime >= (onDisk.get(path) ?? 0));
}
