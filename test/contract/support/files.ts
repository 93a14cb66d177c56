import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The finished lines of a file, which may not exist yet or be in mid-write. */
export function readLines(path: string): string[] {
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
}

export function readRows(path: string) {
  return readLines(path).map((line) => JSON.parse(line));
}

export function writeJson(path: string, value: unknown) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

/** A file, or a folder and all that is in it; nothing if it does not exist. */
export function tree(path: string): string[] {
  if (!existsSync(path)) return [];
  return [path, ...(statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => tree(join(path, name))) : [])];
}

/** Moves a file's mtime and its rows' times into the past. It is written in place, so hard links follow. */
export function backdate(path: string, ms: number) {
  const mtime = new Date(statSync(path).mtimeMs - ms);
  if (path.endsWith('.jsonl')) {
    const earlier = (key: string, value: string) =>
      key === 'timestamp' ? new Date(Date.parse(value) - ms).toISOString() : value;
    const lines = readRows(path).map((row) => `${JSON.stringify(row, earlier)}\n`);
    writeFileSync(path, lines.join(''));
  }
  utimesSync(path, mtime, mtime);
}
