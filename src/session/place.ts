/** The last part of a POSIX or Windows path. */
export function folderName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1) || path;
}

/** Windows records one folder as `C:\` or `c:\`, depending on how a session was started. */
export function normalizeDrive(path: string): string {
  return path[1] === ':' ? path.charAt(0).toUpperCase() + path.slice(1) : path;
}
