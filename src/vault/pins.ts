import { join } from 'node:path';
import { ignore, listFolder, type Report } from '../claude/disk.ts';
import { sessionIdOf, transcriptsIn } from '../claude/store.ts';
import type { Vault } from './vault.ts';

export function pinsRoot({ data }: Vault): string {
  return join(data, 'pins');
}

/** A pin mirrors Claude Code's folder: `pins/<id>/projects/<slug>/<id>.jsonl`. */
export function pinFolder(vault: Vault, id: string): string {
  return join(pinsRoot(vault), id);
}

/** A session is pinned exactly while this file exists. */
export function pinnedTranscript(vault: Vault, id: string, report: Report = ignore): string | undefined {
  const projects = join(pinFolder(vault, id), 'projects');
  return listFolder(projects, report)
    .flatMap(({ name: slug }) => transcriptsIn(join(projects, slug), report))
    .find((path) => sessionIdOf(path) === id);
}

/** Each pin's transcript by session id. */
export function pinnedTranscripts(vault: Vault, report: Report): Map<string, string> {
  const paths = listFolder(pinsRoot(vault), report).flatMap(({ name: id }) => pinnedTranscript(vault, id, report) ?? []);
  return new Map(paths.map((path) => [sessionIdOf(path), path]));
}
