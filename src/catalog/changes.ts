import { ignore, type Report, statIfPresent } from '../claude/disk.ts';
import { projectFolders, sessionIdOf, transcriptNames, transcriptsIn } from '../claude/store.ts';
import { pinnedTranscripts } from '../vault/pins.ts';
import type { Cache } from './cache.ts';
import type { Context } from './context.ts';
import { type Entry, fileState, isCurrent, type Job } from './entry.ts';
import { eachPaced, eachPacedInGroups } from './pace.ts';
import { lacksText, plainEntry } from './stored-entry.ts';
import { subagentsHaveChanged, unsettledSubagents } from './unsettled.ts';

/** Compares one transcript with the index. One that has gone leaves the index; one that has changed gives a job. */
function compare(cache: Cache, path: string, report: Report): Job | undefined {
  const stats = statIfPresent(path, report);
  const earlier = cache.entries.get(path);
  if (!stats?.isFile()) cache.remove(path);
  else if (!earlier || !isCurrent(earlier, stats)) {
    return { file: fileState(path, stats), earlier: earlier && plainEntry(earlier), withText: cache.withText };
  } else if (subagentsHaveChanged(earlier)) {
    cache.accept({ path, entry: { ...plainEntry(earlier), unsettled: unsettledSubagents(path, earlier.facts) }, extended: true });
  }
  return undefined;
}

export function compareEach(cache: Cache, paths: string[]): Job[] {
  return paths.flatMap((path) => compare(cache, path, ignore) ?? []);
}

/**
 * Compares the whole store with the index. A folder that has as many transcripts as unchanged entries holds nothing else, which
 * spares looking each name up. A pin stands in for a transcript that has been swept.
 */
export async function compareAll(cache: Cache, { home, vault }: Context, report: Report): Promise<Job[]> {
  const swept = pinnedTranscripts(vault, report);
  const entries = [...cache.entries.values()];
  const folders = new Map<string, { unexplained: number }>();
  await eachPaced(projectFolders(home, report), (folder) => {
    const names = transcriptNames(folder, report);
    if (names.length > 0) folders.set(folder, { unexplained: names.length });
    if (swept.size > 0) for (const name of names) swept.delete(sessionIdOf(name));
  });

  const doubted = new Set<string>();
  await eachPacedInGroups(entries, (entry) => {
    const folder = folders.get(entry.filedIn);
    if (folder && isUnchanged(entry)) folder.unexplained--;
    else doubted.add(entry.path);
  });

  const jobs: Job[] = [];
  const visit = (path: string): void => {
    const job = (doubted.delete(path) || !cache.entries.has(path)) && compare(cache, path, report);
    if (job) jobs.push(job);
  };
  await eachPaced(folders, ([folder, { unexplained }]) => unexplained !== 0 && transcriptsIn(folder, report).forEach(visit));
  swept.forEach(visit);
  for (const path of doubted) cache.remove(path);
  return newestFirst(jobs);
}

function isUnchanged(entry: Entry): boolean {
  const stats = statIfPresent(entry.path, ignore);
  return stats !== undefined && isCurrent(entry, stats) && !subagentsHaveChanged(entry);
}

/** Jobs for the entries that were made without their text. */
export function textJobs(cache: Cache): Job[] {
  const textless = cache.withText ? [...cache.entries.values()].filter(lacksText) : [];
  return newestFirst(textless.map(plainEntry).map((entry) => ({ file: entry, earlier: undefined, withText: true })));
}

export function newestFirst(jobs: Job[]): Job[] {
  return jobs.sort((a, b) => b.file.mtime - a.file.mtime);
}
