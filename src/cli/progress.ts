import { grouped } from '../text/units.ts';

const QUIET_MS = 400;
const REDRAW_MS = 100;

export interface ProgressLine {
  update(done: number, total: number): void;
  clear(): void;
}

/** A count on standard error, which appears only on a terminal and only if the work turns out to be slow. */
export function progressLine(label: string): ProgressLine {
  let [due, shown] = [Date.now() + QUIET_MS, false];
  return {
    update(done, total) {
      if (Date.now() < due || !process.stderr.isTTY) return;
      [due, shown] = [Date.now() + REDRAW_MS, true];
      process.stderr.write(`\r${label} ${grouped(done)} of ${grouped(total)}\x1b[K`);
    },
    clear() {
      if (shown) process.stderr.write('\r\x1b[K');
      shown = false;
    },
  };
}
