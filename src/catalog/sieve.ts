/**
 * A Bloom filter over the four-byte runs of each segment's folded text, which lets a search pass over most segments unread.
 * It runs parallel to a pack, one bit to two bytes, so a segment's share follows from its offset and length.
 */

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
export function mayHold(sieve: Buffer, offset: number, length: number, needle: Buffer): boolean {
  let run = 0;
  for (let index = 0; index < needle.length; index++) {
    run = (run << 8) | (needle[index] as number);
    const bit = bitFor(run, offset, length);
    if (index >= 3 && ((sieve[bit >>> 3] as number) & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}

function bitFor(run: number, offset: number, length: number): number {
  return (offset >>> 1) + Math.floor((Math.imul(run, 0x9e3779b1) >>> 1) * 2 ** -32 * length);
}
