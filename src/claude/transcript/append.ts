import { closeSync, constants, fstatSync, ftruncateSync, futimesSync, openSync, readSync, writeSync } from 'node:fs';
import type { Row } from './row.ts';

const NEWLINE = 10;

/**
 * Adds rows to an existing transcript, on a line of their own even after a torn one.
 * The mtime stays, since `claude --continue` and the sweep go by it.
 */
export function appendRows(path: string, rows: Row[]): void {
  const fd = openSync(path, constants.O_RDWR | constants.O_APPEND | constants.O_NONBLOCK);
  try {
    const { size, atimeMs, mtimeMs } = fstatSync(fd);
    const last = Buffer.of(NEWLINE);
    if (size > 0) readSync(fd, last, 0, 1, size - 1);
    const bytes = Buffer.from(`${last[0] === NEWLINE ? '' : '\n'}${rows.map((row) => `${JSON.stringify(row)}\n`).join('')}`);
    // One write, so that the rows cannot mix with those of a running Claude Code.
    const written = writeSync(fd, bytes);
    const alone = fstatSync(fd).size === size + written;
    if (alone && written < bytes.length) ftruncateSync(fd, size);
    if (alone) futimesSync(fd, atimeMs / 1000, mtimeMs / 1000);
    if (written < bytes.length) throw Object.assign(new Error(`There is no room to add to ${path}.`), { code: 'ENOSPC' });
  } finally {
    closeSync(fd);
  }
}
