import { readFileSync } from 'node:fs';
import { codeOf } from '../session/failure.ts';
import { ifPresent, ignore, listFolder } from './disk.ts';

/** Running `ps` is slow, and an id is not reused this soon. */
const PS_ANSWER_LASTS = 10_000;

const askedOfPs = new Map<number, { at: number; start: string | undefined }>();

/** When a process started, in the form that Claude Code records; undefined once it has ended. An id can be reused, this cannot. */
export function processStart(pid: number, platform: string = process.platform): string | undefined {
  if (!exists(pid)) return undefined;
  if (platform === 'linux') return startFromProc(pid);
  const known = askedOfPs.get(pid);
  const answer = known && Date.now() - known.at < PS_ANSWER_LASTS ? known : { at: Date.now(), start: startFromPs(pid) };
  askedOfPs.set(pid, answer);
  return answer.start;
}

/** The id, as seen from here, of a process that recorded itself inside a container on this machine. */
export function pidOutsideContainer(innerPid: number, start: string, starts: Map<string, number[]>): number | undefined {
  return starts.get(start)?.find((pid) => /^NSpid:.*\s(\d+)$/m.exec(readProc(pid, 'status') ?? '')?.[1] === String(innerPid));
}

/** Every process by its start time. Empty on systems without `/proc`, whose containers run in a virtual machine. */
export function processesByStart(): Map<string, number[]> {
  const starts = new Map<string, number[]>();
  for (const pid of listFolder('/proc', ignore).map(({ name }) => Number(name))) {
    const start = pid > 0 ? startFromProc(pid) : undefined;
    if (start) starts.set(start, [...(starts.get(start) ?? []), pid]);
  }
  return starts;
}

function exists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function startFromProc(pid: number): string | undefined {
  const stat = readProc(pid, 'stat');
  // The second field is the program's name, which may hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields?.[0] === 'Z' ? undefined : fields?.[19];
}

/** Running out of file descriptors must not pass for the process having ended. */
function readProc(pid: number, file: string): string | undefined {
  const path = `/proc/${pid}/${file}`;
  try {
    return ifPresent(path, () => readFileSync(path, 'latin1'));
  } catch (error) {
    if (['ESRCH', 'EACCES', 'EPERM'].includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

function startFromPs(pid: number): string | undefined {
  // Loaded here because Linux never needs it, and it costs start-up time.
  const { stdout, error } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('ps', ['-o', 'state=,lstart=', '-p', String(pid)], {
      encoding: 'utf8',
      env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
    });
  if (error) throw error;
  return /^[^Z\s]\S*\s+(.+)/.exec(stdout.trim())?.[1];
}
