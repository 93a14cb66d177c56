import { crc32 } from 'node:zlib';
import { ignore, readBytes } from '../claude/disk.ts';
import { writeAtomically } from '../vault/atomic.ts';
import type { Entry } from './entry.ts';
import { eachPaced } from './pace.ts';

/** Seeds every checksum. Raise it when an entry, or what a scan finds, changes: every index is then rebuilt. */
const INDEX_VERSION = 1;
const BLOCK_ENTRIES = 500;
const HEADER_BYTES = 8;

/** The blocks of an index file, up to the first that is damaged or outdated. Each is a length, a checksum and JSON. */
export function* readBlocks(path: string): Generator<Entry[]> {
  const bytes = readBytes(path, ignore);
  for (let offset = 0; bytes && offset + HEADER_BYTES < bytes.length; ) {
    const body = bytes.subarray(offset + HEADER_BYTES, offset + HEADER_BYTES + bytes.readUInt32LE(offset));
    if (body.length === 0 || crc32(body, INDEX_VERSION) !== bytes.readUInt32LE(offset + 4)) return;
    yield JSON.parse(body.toString('latin1'));
    offset += HEADER_BYTES + body.length;
  }
}

export async function writeBlocks(path: string, entries: Entry[]): Promise<void> {
  const buffers: Buffer[] = [];
  const starts = Array.from({ length: Math.ceil(entries.length / BLOCK_ENTRIES) }, (_, index) => index * BLOCK_ENTRIES);
  await eachPaced(starts, (start) => {
    // Pure ASCII loads in half the time.
    const json = JSON.stringify(entries.slice(start, start + BLOCK_ENTRIES)).replace(/[\u0080-\uffff]/g, escapeUnit);
    const [header, body] = [Buffer.alloc(HEADER_BYTES), Buffer.from(json, 'latin1')];
    header.writeUInt32LE(body.length);
    header.writeUInt32LE(crc32(body, INDEX_VERSION), 4);
    buffers.push(header, body);
  });
  writeAtomically(path, Buffer.concat(buffers), { flush: false });
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
