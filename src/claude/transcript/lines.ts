import { readSync } from 'node:fs';
import { Abridger } from './abridge.ts';

/** Longer lines are abridged, which bounds memory. */
export const LONGEST_WHOLE_LINE = 8 * 2 ** 20;

const CHUNK = 2 ** 18;
const NEWLINE = 10;
const NULS = Buffer.alloc(CHUNK);

/** A view of one line. The reader reuses it and its bytes, so keep neither. */
export interface Line {
  bytes: Buffer;
  start: number;
  end: number;
  /** Where it starts in the file. */
  offset: number;
  /** Where the next line starts in the file. */
  next: number;
  /** False for a last line with no newline. */
  terminated: boolean;
}

const spareBuffers: Buffer[] = [];

/** The lines between two offsets of an open file. NUL bytes, which a crash can leave, end a line like a newline. */
export function* readLines(fd: number, from: number, to: number, onNul?: () => void): Generator<Line, void, void> {
  const bytes = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(LONGEST_WHOLE_LINE + CHUNK);
  const line: Line = { bytes, start: 0, end: 0, offset: from, next: from, terminated: true };
  let abridger: Abridger | undefined;
  let [position, held] = [from, 0];

  const take = (start: number, end: number, next: number): Line => {
    const whole = abridger?.push(bytes.subarray(start, end)).result();
    abridger = undefined;
    line.bytes = whole ?? bytes;
    line.start = whole ? 0 : start;
    line.end = whole ? whole.length : end;
    line.offset = line.next;
    line.next = next;
    return line;
  };

  try {
    while (position < to) {
      const count = readSync(fd, bytes, held, Math.min(CHUNK, to - position), position);
      if (count === 0) break;
      const filled = bytes.subarray(0, held + count);
      const base = position - held;
      position += count;
      if (!abridger && filled[0] === 0 && filled.equals(NULS.subarray(0, filled.length))) {
        onNul?.();
        line.next = position;
        continue;
      }
      breakAtNuls(filled, held, onNul);

      let start = 0;
      for (let end = filled.indexOf(NEWLINE, held); end >= 0; end = filled.indexOf(NEWLINE, start)) {
        if (end > start || abridger) yield take(start, end, base + end + 1);
        else line.next = base + end + 1;
        start = end + 1;
        for (; filled[start] === NEWLINE; start++) line.next++;
      }
      held = filled.length - start;
      if (start > 0) bytes.copyWithin(0, start, filled.length);
      if (abridger || held > LONGEST_WHOLE_LINE) {
        abridger = (abridger ?? new Abridger()).push(bytes.subarray(0, held));
        held = 0;
      }
    }
    line.terminated = false;
    if (held > 0 || abridger) yield take(0, held, position);
  } finally {
    spareBuffers.push(bytes);
  }
}

function breakAtNuls(bytes: Buffer, from: number, onNul?: () => void): void {
  for (let at = bytes.indexOf(0, from); at >= 0; at = bytes.indexOf(0, at)) {
    onNul?.();
    while (bytes[at] === 0) bytes[at++] = NEWLINE;
  }
}
