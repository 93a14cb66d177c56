import { listFolder, statIfPresent } from './disk.ts';
import type { ClaudeHome } from './home.ts';
import { projectFolders, sessionIdOf, transcriptsIn } from './store.ts';

/** The id of every transcript. Undefined if any might be out of sight, as behind a link to a disk that is not mounted. */
export function everySessionId(home: ClaudeHome): Set<string> | undefined {
  let doubtful = false;
  const report = (): void => {
    doubtful = true;
  };
  const links = listFolder(home.projects, report).filter((entry) => entry.isSymbolicLink());
  if ([home.projects, ...links.map(({ name }) => `${home.projects}/${name}`)].some((path) => !statIfPresent(path, report)))
    return undefined;
  const ids = projectFolders(home, report).flatMap((folder) => transcriptsIn(folder, report).map(sessionIdOf));
  return doubtful ? undefined : new Set(ids);
}
