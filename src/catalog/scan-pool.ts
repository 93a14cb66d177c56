import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Job, type Scanned, scanBatch } from './entry.ts';

const BATCH_BYTES = 24 * 2 ** 20;
const BATCH_FILES = 250;
const MOST_THREADS = 6;
/** Opening a file costs about as much as scanning this many bytes. */
const FILE_OVERHEAD = 2 ** 16;

export interface PoolOptions {
  cache: string;
  /** The script that a worker starts from. */
  entry: string;
  /** Keep this thread free for key presses. */
  background: boolean;
  signal: AbortSignal;
}

/** Scans in the order given, on worker threads too when there is enough to repay starting them. */
export async function scanAll(jobs: Job[], options: PoolOptions, done: (results: Scanned[]) => void): Promise<void> {
  const queue = batches(jobs);
  const work = jobs.reduce((sum, job) => sum + cost(job), 0);
  const worthwhile = work > (options.background ? 2 ** 21 : 3 * BATCH_BYTES);
  const threads = worthwhile ? Math.min(Math.max(1, availableParallelism() - 1), MOST_THREADS, queue.length) : 0;

  const scanHere = async (): Promise<void> => {
    for (let batch = queue.shift(); batch && !options.signal.aborted; batch = queue.shift()) {
      done(scanBatch(batch, options.cache));
      await new Promise(setImmediate);
    }
  };
  const workers = Array.from({ length: threads }, () => scanInWorker(queue, options, done));
  await Promise.all([...workers, options.background ? undefined : scanHere()]);
  // What is left had no worker, or one that failed.
  await scanHere();
}

function scanInWorker(queue: Job[][], { cache, entry, signal }: PoolOptions, done: (results: Scanned[]) => void): Promise<void> {
  return new Promise<void>((resolve) => {
    const worker = new Worker(entry, {
      argv: ['--scan-worker'],
      workerData: cache,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    const sent: Job[][] = [];
    const stop = (): void => {
      signal.removeEventListener('abort', stop);
      queue.unshift(...sent.splice(0));
      worker.removeAllListeners('message').terminate();
      resolve();
    };
    const send = (): void => {
      const batch = queue.shift();
      if (batch) worker.postMessage(batch);
      if (batch) sent.push(batch);
      else if (sent.length === 0) stop();
    };
    signal.addEventListener('abort', stop);
    worker.on('error', stop).on('exit', stop);
    worker.on('message', (results: Scanned[]) => {
      sent.shift();
      send();
      done(results);
    });
    // Two in hand, so that it is not left waiting while this thread is busy.
    send();
    send();
  }).catch(() => undefined);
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
