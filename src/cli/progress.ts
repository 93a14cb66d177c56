import { grouped } from '../text/units.ts';
import { standardError } from './output.ts';

const QUIET_MS = 400;
const REDRAW_MS = 100;

const MEGABYTE = 1e6;

interface ProgressLine {
  update(done: number, total: number): void;
  clear(): void;
}

type Work<T> = (onProgress: ProgressLine['update']) => Promise<T>;

/** Runs work, and shows how far it has come if that takes long. */
export function withProgress<T>(label: string, work: Work<T>): Promise<T> {
  const progress = progressLine(label);
  return work(progress.update).finally(progress.clear);
}

/** The same, for work that goes through a file. */
export function withByteProgress<T>(verb: string, work: Work<T>): Promise<T> {
  return withProgress(`${verb} megabytes:`, (update) =>
    work((done, total) => update(Math.round(done / MEGABYTE), Math.round(total / MEGABYTE))),
  );
}

/** A count on standard error, which appears only on a terminal and only if the work turns out to be slow. */
function progressLine(label: string): ProgressLine {
  let [due, shown] = [Date.now() + QUIET_MS, false];
  return {
    update(done, total) {
      if (Date.now() < due || !process.stderr.isTTY) return;
      [due, shown] = [Date.now() + REDRAW_MS, true];
      standardError().write(`\r${label} ${grouped(done)} of ${grouped(total)}\x1b[K`);
    },
    clear() {
      if (shown) standardError().write('\r\x1b[K');
      shown = false;
    },
  };
}
