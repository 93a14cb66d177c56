import { parentPort, workerData } from 'node:worker_threads';
import { type Job, scanBatch } from './entry.ts';

/** The body of a worker thread of the scan pool. */
export function serveScans(): void {
  parentPort?.on('message', (jobs: Job[]) => parentPort?.postMessage(scanBatch(jobs, workerData)));
}
