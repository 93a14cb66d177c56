import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MS_PER_TICK = 10;
const QUIET_MS = 500;

/** The most memory that a live process has held, in MB. */
export function peakMemory(pid: number) {
  return peakIn(procFile(pid, 'status'));
}

export function peakIn(status: string) {
  return (Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024) / 1e6;
}

/** Processor time so far, over all threads. */
export function cpuMs(pid: number) {
  const stat = procFile(pid, 'stat');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
}

export function bytesRead(pid: number) {
  return Number(/rchar: (\d+)/.exec(procFile(pid, 'io'))?.[1]);
}

/** Waits until a process has all but stopped working, or ten seconds, so that one which never rests is still measured. */
export async function settled(pid: number) {
  for (let round = 0; round < 10_000 / QUIET_MS; round++) {
    const before = cpuMs(pid);
    await sleep(QUIET_MS);
    if (cpuMs(pid) - before <= 2 * MS_PER_TICK) return;
  }
}

function procFile(pid: number, name: string) {
  if (process.platform !== 'linux') throw new Error('This figure is measured only on Linux.');
  return readFileSync(`/proc/${pid}/${name}`, 'utf8');
}
