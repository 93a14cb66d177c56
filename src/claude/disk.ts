import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { codeOf, messageOf, type Problem } from '../session/failure.ts';
import { type JsonObject, parseObject } from './json.ts';

export type Report = (problem: Problem) => void;

const ABSENT = ['ENOENT', 'ENOTDIR'];
const QUIETLY = { throwIfNoEntry: false };
const decoder = new TextDecoder();

/** Runs a read for which absence is ordinary. Any other error goes to `report`, or without one is thrown. */
export function ifPresent<T>(path: string, read: () => T, report?: Report): T | undefined {
  try {
    return read();
  } catch (error) {
    if (ABSENT.includes(codeOf(error) ?? '')) return undefined;
    if (!report) throw error;
    report({ path, message: messageOf(error) });
    return undefined;
  }
}

export function listFolder(path: string, report?: Report): Dirent[] {
  return ifPresent(path, () => readdirSync(path, { withFileTypes: true }), report) ?? [];
}

export function statIfPresent(path: string, report?: Report): Stats | undefined {
  return ifPresent(path, () => statSync(path, QUIETLY), report);
}

/** Only regular files are read, since a project could put a pipe or a device where a setting belongs. */
export function readBytes(path: string, report?: Report): Buffer | undefined {
  return ifPresent(path, () => (statIfPresent(path)?.isFile() ? readFileSync(path) : undefined), report);
}

export function readText(path: string, report?: Report): string | undefined {
  const bytes = readBytes(path, report);
  return bytes && decoder.decode(bytes);
}

/** A file's JSON object; undefined if the file is absent or blank. */
export function readJson(path: string, report?: Report): JsonObject | undefined {
  return ifPresent(path, () => parseObject(readText(path)), report);
}

/** A `Report` for reads whose failure changes no answer. */
export function ignore(): void {}

export function isFolder(path: string): boolean {
  return statIfPresent(path, ignore)?.isDirectory() === true;
}
