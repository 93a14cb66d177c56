import { progressLine } from './progress.ts';

const MEGABYTE = 1e6;

/** Runs work that goes through a file, and shows how far it has come if that takes long. */
export function withByteProgress<T>(
  verb: string,
  work: (update: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  const progress = progressLine(`${verb} megabytes:`);
  return work((done, total) => progress.update(Math.round(done / MEGABYTE), Math.round(total / MEGABYTE))).finally(
    progress.clear,
  );
}
