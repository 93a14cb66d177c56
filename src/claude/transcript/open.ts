import { closeSync, constants, fstatSync, openSync, type Stats } from 'node:fs';

/** Opens a transcript for as long as `read` takes. It never waits, as opening a pipe by that name would. */
export function withTranscript<T>(path: string, read: (fd: number, stats: Stats) => T): T {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return read(fd, fstatSync(fd));
  } finally {
    closeSync(fd);
  }
}
