import { ignore, type Report, statIfPresent } from '../claude/disk.ts';
import { projectFolders, sessionIdOf, transcriptsIn } from '../claude/store.ts';
import { pinnedTranscripts } from '../vault/pins.ts';
import type { Cache } from './cache.ts';
import type { Context } from './context.ts';
import { fileState, isCurrent, type Job } from './entry.ts';
import { eachPaced } from './pace.ts';
import { plainEntry } from './stored-entry.ts';
import { haveChanged, unsettledSubagents } from './unsettled.ts';

/** Compares one transcript with the index. One that has gone leaves the index; one that has changed gives a job. */
export function compare(cache: Cache, path: string, report: Report): Job | undefined {
  const stats = statIfPresent(path, report);
  const earlier = cache.entries.get(path);
  if (!stats?.isFile()) cache.remove(path);
  else if (!earlier || !isCurrent(earlier, stats)) {
    return { file: fileState(path, stats), earlier: earlier && plainEntry(earlier), withText: cache.withText };
  } else if (earlier.unsettled && haveChanged(path, earlier.unsettled)) {
    // A subagent can finish without its parent's file changing.
    cache.accept({ path, entry: { ...plainEntry(earlier), unsettled: unsettledSubagents(path, earlier.facts) }, extended: true });
  }
  return undefined;
}

/** Compares the whole store with the index. A pin stands in for a transcript that has been swept. */
export async function compareAll(cache: Cache, { home, vault }: Context, report: Report): Promise<Job[]> {
  const swept = pinnedTranscripts(vault, report);
  const jobs: Job[] = [];
  const folders = projectFolders(home, report);
  let known = 0;
  const visit = (path: string): void => {
    const job = compare(cache, path, report);
    if (job) jobs.push(job);
    if (cache.entries.has(path)) known++;
  };
  await eachPaced(folders, (folder) => {
    for (const path of transcriptsIn(folder, report)) {
      if (swept.size > 0) swept.delete(sessionIdOf(path));
      visit(path);
    }
  });
  for (const path of swept.values()) visit(path);
  // Listing again when something has gone is cheaper than keeping every path when nothing has.
  if (known !== cache.entries.size) {
    const present = new Set([...folders.flatMap((folder) => transcriptsIn(folder, ignore)), ...swept.values()]);
    for (const path of cache.entries.keys()) if (!present.has(path)) cache.remove(path);
  }
  return newestFirst(jobs);
}

/** Jobs for the entries that were made without their text. */
export function textJobs(cache: Cache): Job[] {
  const textless = cache.withText ? [...cache.entries.values()].filter(({ text }) => !text) : [];
  return newestFirst(textless.map(plainEntry).map((entry) => ({ file: entry, earlier: undefined, withText: true })));
}

export function newestFirst(jobs: Job[]): Job[] {
  return jobs.sort((a, b) => b.file.mtime - a.file.mtime);
}
