import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Job, Scanned } from './entry.ts';

const MOST_THREADS = 6;

export interface ThreadOptions {
  cache: string;
  /** The script that a worker starts from. */
  entry: string;
  signal: AbortSignal;
}

/** Starts workers that take batches from a queue. One that fails puts its batches back. */
export function scanInThreads(queue: Job[][], options: ThreadOptions, done: (results: Scanned[]) => void): Promise<void>[] {
  const length = Math.min(Math.max(1, availableParallelism() - 1), MOST_THREADS, queue.length);
  return Array.from({ length }, () => scanInWorker(queue, options, done));
}

function scanInWorker(
  queue: Job[][],
  { cache, entry, signal }: ThreadOptions,
  done: (results: Scanned[]) => void,
): Promise<void> {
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
