import { join } from 'node:path';
import { listFolder, type Report } from '../claude/disk.ts';
import { sessionIdOf, transcriptsIn } from '../claude/store.ts';
import type { Vault } from './vault.ts';

export function pinsRoot({ data }: Vault): string {
  return join(data, 'pins');
}

/** Each pin's transcript by session id. A pin mirrors Claude Code's folder: `pins/<id>/projects/<slug>/<id>.jsonl`. */
export function pinnedTranscripts(vault: Vault, report: Report): Map<string, string> {
  const paths = listFolder(pinsRoot(vault), report).flatMap(({ name: id }) => {
    const projects = join(pinsRoot(vault), id, 'projects');
    return listFolder(projects, report)
      .flatMap(({ name: slug }) => transcriptsIn(join(projects, slug), report))
      .filter((path) => sessionIdOf(path) === id);
  });
  return new Map(paths.map((path) => [sessionIdOf(path), path]));
}
