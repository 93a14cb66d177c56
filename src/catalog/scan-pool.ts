import { type Job, type Scanned, scanBatch } from './entry.ts';
import { releaseOptimiser } from './optimiser.ts';
import type { ThreadOptions } from './scan-threads.ts';

const MODEST_BYTES = 2 * 2 ** 20;
const BATCH_BYTES = 24 * 2 ** 20;
const BATCH_FILES = 250;
/** Opening a file costs about as much as scanning this many bytes. */
const FILE_OVERHEAD = 2 ** 16;

export interface PoolOptions extends ThreadOptions {
  /** Keep this thread free for key presses. */
  background: boolean;
}

/** Scans in the order given, on worker threads too when there is enough to repay starting them. */
export async function scanAll(jobs: Job[], options: PoolOptions, done: (results: Scanned[]) => void): Promise<void> {
  const queue = batches(jobs);
  const work = jobs.reduce((sum, job) => sum + cost(job), 0);
  if (work > MODEST_BYTES) releaseOptimiser();
  const worthwhile = work > (options.background ? MODEST_BYTES : 3 * BATCH_BYTES);

  const scanHere = async (): Promise<void> => {
    for (let batch = queue.shift(); batch && !options.signal.aborted; batch = queue.shift()) {
      done(scanBatch(batch, options.cache));
      await new Promise(setImmediate);
    }
  };
  const workers = worthwhile ? (await import('./scan-threads.ts')).scanInThreads(queue, options, done) : [];
  await Promise.all([...workers, options.background ? undefined : scanHere()]);
  // What is left had no worker, or one that failed.
  await scanHere();
}

function batches(jobs: Job[]): Job[][] {
  const all: Job[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const job of jobs) {
    if (bytes + cost(job) > BATCH_BYTES || all.at(-1)?.length === BATCH_FILES) {
      all.push([]);
      bytes = 0;
    }
    all.at(-1)?.push(job);
    bytes += cost(job);
  }
  return all;
}

/** Roughly the bytes that a job has to read. */
export function cost({ file, earlier, withText }: Job): number {
  return FILE_OVERHEAD + file.size - (earlier && earlier.size < file.size && (earlier.text || !withText) ? earlier.offset : 0);
}
