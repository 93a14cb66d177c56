import { closeSync, constants, openSync, readSync } from 'node:fs';
import { ifPresent, ignore, listFolder } from './disk.ts';
import { sideFolderOf } from './store.ts';

const MARK = '/tool-results/';
const CHUNK = 2 ** 20;
const ID_LENGTH = 36;
const LONGEST_NAME = 255;

/** The files in a session's side folder that hold output too long for a row. */
export function toolResultsIn(sideFolder: string): string[] {
  return listFolder(sideFolder + MARK, ignore).map(({ name }) => sideFolder + MARK + name);
}

/** `<id>/tool-results/<name>`, which stays the same wherever the folder is. */
export function toolResultKey(path: string): string {
  return path.slice(path.lastIndexOf(MARK) - ID_LENGTH);
}

/** The keys of the tool results that a session and its subagents name, a chunk of file at a time. */
export function* namedToolResults(transcript: string): Generator<string[], void, void> {
  const subagents = `${sideFolderOf(transcript)}/subagents`;
  const files = listFolder(subagents).filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl'));
  const buffer = Buffer.allocUnsafeSlow(CHUNK + ID_LENGTH + MARK.length + LONGEST_NAME);
  for (const path of [transcript, ...files.map(({ name }) => `${subagents}/${name}`)]) {
    const fd = ifPresent(path, () => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
    if (fd === undefined) continue;
    try {
      // Chunks overlap by the longest key, so each key is whole in one of them.
      for (let [at, length] = [0, buffer.length]; length === buffer.length; at += CHUNK) {
        length = readSync(fd, buffer, 0, buffer.length, at);
        yield keysIn(buffer.subarray(0, length));
      }
    } finally {
      closeSync(fd);
    }
  }
}

function keysIn(bytes: Buffer): string[] {
  const keys: string[] = [];
  for (let at = bytes.indexOf(MARK, ID_LENGTH); at >= 0; at = bytes.indexOf(MARK, at + MARK.length)) {
    const start = at + MARK.length;
    const name = /^[\w.-]*[\w-]/.exec(bytes.toString('latin1', start, start + LONGEST_NAME))?.[0];
    if (name) keys.push(bytes.toString('latin1', at - ID_LENGTH, start + name.length));
  }
  return keys;
}
