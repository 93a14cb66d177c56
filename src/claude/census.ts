import { listFolder, statIfPresent } from './disk.ts';
import type { ClaudeHome } from './home.ts';
import { projectFolders, sessionIdOf, transcriptsIn } from './store.ts';

/** The id of every transcript. Undefined if any might be out of sight, as behind a link to a disk that is not mounted. */
export function everySessionId(home: ClaudeHome): Set<string> | undefined {
  let doubtful = false;
  const report = (): void => {
    doubtful = true;
  };
  const entries = listFolder(home.projects, report);
  // This is how a mount point looks without its disk.
  if (entries.length === 0) return undefined;
  const links = entries.filter((entry) => entry.isSymbolicLink());
  if (links.some(({ name }) => !statIfPresent(`${home.projects}/${name}`, report))) return undefined;
  const ids = projectFolders(home, report).flatMap((folder) => transcriptsIn(folder, report).map(sessionIdOf));
  return doubtful ? undefined : new Set(ids);
}
