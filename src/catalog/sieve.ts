/**
 * A Bloom filter over the four-byte runs of each segment's folded text, which lets a search pass over most segments unread.
 * It runs parallel to a pack, one bit to two bytes, so a segment's share follows from its offset and length.
 */

/** Folded text to look for. */
export interface Needle {
  bytes: Buffer;
  /** Its runs of four bytes. */
  runs: Int32Array;
}

export function needleFor(text: string): Needle {
  const bytes = Buffer.from(text);
  return { bytes, runs: Int32Array.from({ length: Math.max(0, bytes.length - 3) }, (_, at) => bytes.readInt32BE(at)) };
}

export function sieveBytes(packBytes: number): number {
  return (packBytes >>> 4) + 1;
}

export function addToSieve(sieve: Buffer, offset: number, length: number, folded: Buffer): void {
  let run = 0;
  for (let index = 0; index < folded.length; index++) {
    run = (run << 8) | (folded[index] as number);
    const bit = bitFor(run, offset, length);
    (sieve[bit >>> 3] as number) |= 1 << (bit & 7);
  }
}

/** False only if the segment cannot hold the needle. */
export function mayHold(sieve: Buffer, offset: number, length: number, { runs }: Needle): boolean {
  for (let index = 0; index < runs.length; index++) {
    const bit = bitFor(runs[index] as number, offset, length);
    if (((sieve[bit >>> 3] as number) & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}

function bitFor(run: number, offset: number, length: number): number {
  return (offset >>> 1) + Math.floor((Math.imul(run, 0x9e3779b1) >>> 1) * 2 ** -32 * length);
}
