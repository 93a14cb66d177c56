import { crc32 } from 'node:zlib';
import { ignore, readBytes } from '../claude/disk.ts';
import { writeAtomically } from '../vault/atomic.ts';
import type { Entry } from './entry.ts';
import { decode, encode } from './entry-codec.ts';
import { eachPaced } from './pace.ts';

/** Seeds every checksum. Raise it when an entry, or what a scan finds, changes: every index is then rebuilt. */
const INDEX_VERSION = 1;
const BLOCK_ENTRIES = 1000;
/** A checksum of the rest, the bytes of the numbers, and the bytes of the strings. */
const HEADER_BYTES = 12;

/** The blocks of an index file, up to the first that is damaged or outdated. */
export function* readBlocks(path: string): Generator<Entry[]> {
  const bytes = readBytes(path, ignore);
  for (let offset = 0; bytes && offset + HEADER_BYTES < bytes.length; ) {
    const middle = offset + HEADER_BYTES + bytes.readUInt32LE(offset + 4);
    const end = middle + bytes.readUInt32LE(offset + 8);
    if (crc32(bytes.subarray(offset + 4, end), INDEX_VERSION) !== bytes.readUInt32LE(offset)) return;
    const numbers = new Float64Array(new Uint8Array(bytes.subarray(offset + HEADER_BYTES, middle)).buffer);
    yield decode({ numbers, strings: JSON.parse(bytes.toString('latin1', middle, end)) });
    offset = end;
  }
}

export async function writeBlocks(path: string, entries: Entry[]): Promise<void> {
  const blocks: Buffer[] = [];
  const starts = Array.from({ length: Math.ceil(entries.length / BLOCK_ENTRIES) }, (_, index) => index * BLOCK_ENTRIES);
  await eachPaced(starts, (start) => {
    const { numbers, strings } = encode(entries.slice(start, start + BLOCK_ENTRIES));
    // Pure ASCII loads in half the time.
    const json = Buffer.from(JSON.stringify(strings).replace(/[\u0080-\uffff]/g, escapeUnit), 'latin1');
    const block = Buffer.concat([Buffer.alloc(HEADER_BYTES), new Uint8Array(numbers.buffer), json]);
    block.writeUInt32LE(numbers.byteLength, 4);
    block.writeUInt32LE(json.length, 8);
    block.writeUInt32LE(crc32(block.subarray(4), INDEX_VERSION));
    blocks.push(block);
  });
  writeAtomically(path, Buffer.concat(blocks), { flush: false });
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
