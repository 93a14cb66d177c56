import { crc32 } from 'node:zlib';
import { ignore, readBytes } from '../claude/disk.ts';
import { writeAtomically } from '../vault/atomic.ts';
import type { Entry } from './entry.ts';
import { eachPaced } from './pace.ts';
import { storedEntries, storeEntries } from './stored-entry.ts';

/** Seeds every checksum. Raise it when an entry, or what a scan finds, changes: every index is then rebuilt. */
const INDEX_VERSION = 3;
const BLOCK_ENTRIES = 500;
/** The length of a block's table, and its checksum. */
const HEADER_BYTES = 8;

/** The blocks of an index file, up to the first that is damaged or outdated. */
export function* readBlocks(path: string, onDamage: () => void): Generator<Entry[]> {
  const bytes = readBytes(path, ignore) ?? Buffer.alloc(0);
  for (let offset = 0; offset < bytes.length; ) {
    const start = offset + HEADER_BYTES;
    const table = start < bytes.length && bytes.subarray(start, start + bytes.readUInt32LE(offset));
    if (!table || crc32(table, INDEX_VERSION) !== bytes.readUInt32LE(offset + 4)) return onDamage();
    yield storedEntries(table);
    offset = start + table.length;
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
