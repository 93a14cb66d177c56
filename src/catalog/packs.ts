import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { uniqueName, writeAtomically } from '../vault/atomic.ts';
import { addToSieve, mayHold, type Needle, sieveBytes } from './sieve.ts';

/**
 * A stretch of one session's searchable text in a pack: a file in the cache that is written once and never changed.
 * Its three parts lie one after another, and every item in a part ends with `SEPARATOR`.
 */
export type Segment = [pack: string, offset: number, folded: number, original: number, files: number];

export const PART = { folded: 0, original: 1, files: 2 } as const;
export const SEPARATOR = '\0';
export const PACK_EXTENSION = '.text';

export type Part = (typeof PART)[keyof typeof PART];
export type Parts = [folded: Buffer, original: Buffer, files: Buffer];

/** Small enough that rewriting one, to forget a session, is quick. */
const PACK_BYTES = 2 * 2 ** 20;
const CHECKSUM_BYTES = 4;
const MOST_OPEN_PACKS = 4;

export function segmentBytes(segment: Segment): number {
  return segment[2] + segment[3] + segment[4];
}

/** A pack's name starts with the size of its text. Its sieve follows the text, and then the sieve's checksum. */
export function packBytes(pack: string): number {
  return Number.parseInt(pack, 10);
}

export class PackWriter {
  readonly #folder: string;
  #buffers: Buffer[] = [];
  #segments: Segment[] = [];
  #size = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The segment gets its pack's name on `flush`, and keeps `''` if the cache cannot be written. */
  add(parts: Parts): Segment {
    const segment: Segment = ['', this.#size, parts[0].length, parts[1].length, parts[2].length];
    this.#buffers.push(...parts);
    this.#segments.push(segment);
    this.#size += segmentBytes(segment);
    if (this.#size >= PACK_BYTES) this.flush();
    return segment;
  }

  flush(): void {
    if (this.#size === 0) return;
    const pack = `${this.#size}.${uniqueName()}${PACK_EXTENSION}`;
    const bytes = Buffer.concat(this.#buffers, this.#size + sieveBytes(this.#size) + CHECKSUM_BYTES);
    const sieve = bytes.subarray(this.#size, -CHECKSUM_BYTES);
    for (const segment of this.#segments) {
      const [, offset, folded] = segment;
      addToSieve(sieve, offset, segmentBytes(segment), bytes.subarray(offset, offset + folded));
    }
    bytes.writeUInt32LE(crc32(sieve, 1), bytes.length - CHECKSUM_BYTES);
    try {
      writeAtomically(`${this.#folder}/${pack}`, bytes, { flush: false });
      for (const segment of this.#segments) segment[0] = pack;
    } catch {
      // Without its pack, a session's text is read from its transcript.
    }
    [this.#buffers, this.#segments, this.#size] = [[], [], 0];
  }
}

interface OpenPack {
  name: string;
  fd: number;
  /** Null if it is damaged. */
  sieve?: Buffer | null;
  /** Memory for the sieve, which passes to the next pack opened. */
  space: Buffer | undefined;
}

/** Keeps only a few packs open, so read segments in about the order in which they were written. */
export class PackReader {
  readonly #folder: string;
  readonly #open: OpenPack[] = [];
  #buffer = Buffer.allocUnsafeSlow(2 ** 16);

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The bytes last until the next read. Undefined if the pack is gone or damaged. */
  read([pack, start, ...lengths]: Segment, part: Part): Buffer | undefined {
    const length = lengths[part];
    const offset = start + (part > 0 ? lengths[0] : 0) + (part > 1 ? lengths[1] : 0);
    if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafeSlow(2 * length);
    try {
      const whole =
        length === 0 || (readSync(this.#pack(pack).fd, this.#buffer, 0, length, offset) === length && this.#isText(length));
      return whole ? this.#buffer.subarray(0, length) : undefined;
    } catch {
      return undefined;
    }
  }

  /** False only if a segment's folded text cannot hold the needle. Undefined if the pack is gone or damaged. */
  mayHold(segment: Segment, needle: Needle): boolean | undefined {
    try {
      const pack = this.#pack(segment[0]);
      if (pack.sieve === undefined) pack.sieve = readSieve(pack);
      return pack.sieve ? mayHold(pack.sieve, segment[1], segmentBytes(segment), needle) : undefined;
    } catch {
      return undefined;
    }
  }

  close(): void {
    for (const { fd } of this.#open.splice(0)) closeSync(fd);
  }

  /** A power cut can leave a file of the right size that is all zeros. */
  #isText(length: number): boolean {
    return this.#buffer[0] !== 0 && this.#buffer[length - 1] === 0;
  }

  #pack(name: string): OpenPack {
    const known = this.#open[0]?.name === name ? this.#open[0] : this.#open.find((pack) => pack.name === name);
    if (known) return known;
    const oldest = this.#open.length === MOST_OPEN_PACKS ? this.#open.pop() : undefined;
    if (oldest) closeSync(oldest.fd);
    const pack = { name, fd: openSync(`${this.#folder}/${name}`, 'r'), sieve: undefined, space: oldest?.space };
    this.#open.unshift(pack);
    return pack;
  }
}

function readSieve(pack: OpenPack): Buffer | null {
  const start = packBytes(pack.name);
  const length = sieveBytes(start);
  if (!pack.space || pack.space.length < length + CHECKSUM_BYTES)
    pack.space = Buffer.allocUnsafeSlow(2 * (length + CHECKSUM_BYTES));
  const sieve = pack.space.subarray(0, length);
  const whole = readSync(pack.fd, pack.space, 0, length + CHECKSUM_BYTES, start) === length + CHECKSUM_BYTES;
  return whole && crc32(sieve, 1) === pack.space.readUInt32LE(length) ? sieve : null;
}
