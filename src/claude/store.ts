import { readdirSync, realpathSync } from 'node:fs';
import { ifPresent, listFolder, type Report } from './disk.ts';
import type { ClaudeHome } from './home.ts';

const EXTENSION = '.jsonl';

/** Starts the name of a file that reprise is still writing. */
export const UNFINISHED = '.reprise.';

/** The folders under `projects/`. A link is followed, unless it dangles or leads to a folder that is already listed. */
export function projectFolders({ projects }: ClaudeHome, report: Report): string[] {
  const entries = listFolder(projects, report);
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => `${projects}/${name}`);
  const links = entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => `${projects}/${name}`);
  if (links.length === 0) return folders;

  const byTarget = new Map<string, string>();
  for (const path of [...folders, ...links]) {
    const target = ifPresent(path, () => realpathSync.native(path), report);
    if (target && !byTarget.has(target)) byTarget.set(target, path);
  }
  return [...byTarget.values()];
}

export function transcriptsIn(folder: string, report: Report): string[] {
  return transcriptNames(folder, report).map((name) => `${folder}/${name}`);
}

export function transcriptNames(folder: string, report: Report): string[] {
  return ifPresent(folder, () => readdirSync(folder), report)?.filter(isTranscriptName) ?? [];
}

/** Older versions put each subagent's `agent-<id>.jsonl` beside the sessions. */
export function isTranscriptName(name: string): boolean {
  return name.endsWith(EXTENSION) && !name.startsWith('agent-') && !name.startsWith('.');
}

export function sessionIdOf(transcript: string): string {
  return transcript.slice(transcript.lastIndexOf('/') + 1, -EXTENSION.length);
}

/** `<id>/`, which holds subagents and tool results. */
export function sideFolderOf(transcript: string): string {
  return transcript.slice(0, -EXTENSION.length);
}
