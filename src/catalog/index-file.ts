import { crc32 } from 'node:zlib';
import { ignore, readBytes } from '../claude/disk.ts';
import { writeAtomically } from '../vault/atomic.ts';
import type { Entry } from './entry.ts';
import { eachPaced } from './pace.ts';
import { storedEntries, storeEntries } from './stored-entry.ts';

/** Seeds every checksum. Raise it when an entry, or what a scan finds, changes: every index is then rebuilt. */
const INDEX_VERSION = 2;
const BLOCK_ENTRIES = 500;
/** The length of a block's table, and its checksum. */
const HEADER_BYTES = 8;

/** The blocks of an index file, up to the first that is damaged or outdated. */
export function* readBlocks(path: string): Generator<Entry[]> {
  const bytes = readBytes(path, ignore);
  for (let offset = HEADER_BYTES; bytes && offset < bytes.length; offset += HEADER_BYTES) {
    const table = bytes.subarray(offset, offset + bytes.readUInt32LE(offset - 8));
    if (crc32(table, INDEX_VERSION) !== bytes.readUInt32LE(offset - 4)) return;
    yield storedEntries(table);
    offset += table.length;
  }
}

export async function writeBlocks(path: string, entries: Entry[]): Promise<void> {
  const parts: Buffer[] = [];
  const starts = Array.from({ length: Math.ceil(entries.length / BLOCK_ENTRIES) }, (_, index) => index * BLOCK_ENTRIES);
  await eachPaced(starts, (start) => {
    const table = storeEntries(entries.slice(start, start + BLOCK_ENTRIES));
    parts.push(Buffer.from(Uint32Array.of(table.length, crc32(table, INDEX_VERSION)).buffer), table);
  });
  writeAtomically(path, Buffer.concat(parts), { flush: false });
}
