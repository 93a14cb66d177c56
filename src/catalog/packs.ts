import { closeSync, openSync, readSync } from 'node:fs';
import { uniqueName, writeAtomically } from '../vault/atomic.ts';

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

export function segmentBytes([, , folded, original, files]: Segment): number {
  return folded + original + files;
}

/** A pack's name starts with its size. */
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
    try {
      writeAtomically(`${this.#folder}/${pack}`, Buffer.concat(this.#buffers), { flush: false });
      for (const segment of this.#segments) segment[0] = pack;
    } catch {
      // Without its pack, a session's text is read from its transcript.
    }
    [this.#buffers, this.#segments, this.#size] = [[], [], 0];
  }
}

/** Keeps one pack open at a time, so read segments pack by pack. */
export class PackReader {
  readonly #folder: string;
  #open: { pack: string; fd: number } | undefined;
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
        length === 0 || (readSync(this.#fd(pack), this.#buffer, 0, length, offset) === length && this.#isText(length));
      return whole ? this.#buffer.subarray(0, length) : undefined;
    } catch {
      return undefined;
    }
  }

  close(): void {
    if (this.#open) closeSync(this.#open.fd);
    this.#open = undefined;
  }

  /** A power cut can leave a file of the right size that is all zeros. */
  #isText(length: number): boolean {
    return this.#buffer[0] !== 0 && this.#buffer[length - 1] === 0;
  }

  #fd(pack: string): number {
    if (this.#open?.pack !== pack) {
      this.close();
      this.#open = { pack, fd: openSync(`${this.#folder}/${pack}`, 'r') };
    }
    return this.#open.fd;
  }
}
