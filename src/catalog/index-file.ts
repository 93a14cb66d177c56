import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { ifPresent, ignore, statIfPresent } from '../claude/disk.ts';
import { writeAtomically } from '../vault/atomic.ts';
import type { Entry } from './entry.ts';
import { eachPaced, groupsOf } from './pace.ts';
import { storedEntries, storeEntries } from './stored-entry.ts';

/** Seeds every checksum. Raise it when an entry, its labels, or what a scan finds changes: every index is then rebuilt. */
const INDEX_VERSION = 4;
const BLOCK_ENTRIES = 500;
/** The length of a block's table, and its checksum. */
const HEADER_BYTES = 8;

/** The blocks of an index file, up to the first that is damaged or outdated. Only those that are asked for are read. */
export function* readBlocks(path: string, onDamage: () => void): Generator<Entry[]> {
  const fd = ifPresent(path, () => (statIfPresent(path)?.isFile() ? openSync(path, 'r') : undefined), ignore);
  if (fd === undefined) return;
  const { size } = fstatSync(fd);
  let [offset, space] = [0, Buffer.alloc(0)];
  /** The bytes last until the next call. */
  const next = (length: number): Buffer | undefined => {
    if (offset + length > size) return undefined;
    if (length > space.length) space = Buffer.allocUnsafeSlow(2 * length);
    const read = ifPresent(path, () => readSync(fd, space, 0, length, offset), ignore);
    offset += length;
    return read === length ? space.subarray(0, length) : undefined;
  };
  try {
    while (offset < size) {
      const header = next(HEADER_BYTES);
      const checksum = header?.readUInt32LE(4);
      const table = header && next(header.readUInt32LE(0));
      if (!table || crc32(table, INDEX_VERSION) !== checksum) return onDamage();
      yield storedEntries(table);
    }
  } finally {
    closeSync(fd);
  }
}

/** Each list of entries starts a new block. */
export async function writeBlocks(path: string, ...lists: Entry[][]): Promise<void> {
  const parts: Buffer[] = [];
  await eachPaced(
    lists.flatMap((entries) => groupsOf(entries, BLOCK_ENTRIES)),
    (block) => {
      const table = storeEntries(block);
      parts.push(Buffer.from(Uint32Array.of(table.length, crc32(table, INDEX_VERSION)).buffer), table);
    },
  );
  writeAtomically(path, Buffer.concat(parts), { flush: false });
}
