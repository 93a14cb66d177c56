import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { put, textOf } from './files.ts';
import { CLAUDE_VERSION, type Row } from './row-log.ts';

/** Writes the `sessions/<pid>.json` by which Claude Code says that it holds a session. Returns the path. */
export function writeProcessRecord(claudeDir: string, pid: number, fields: Row): string {
  const now = Date.now();
  return put(join(claudeDir, 'sessions', `${pid}.json`), {
    pid,
    startedAt: now,
    version: CLAUDE_VERSION,
    kind: 'interactive',
    entrypoint: 'cli',
    pidDomain: pidDomain(),
    status: 'idle',
    updatedAt: now,
    statusUpdatedAt: now,
    ...fields,
  });
}

/** A live process's start time, in the form that Claude Code records on this system. */
export function procStart(pid: number): string | undefined {
  if (process.platform !== 'linux') {
    const env = { LC_ALL: 'C', TZ: 'UTC' };
    return execFileSync('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], { env, encoding: 'utf8' }).trim();
  }
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ')[19];
}

function pidDomain(): string | undefined {
  const machine = process.platform === 'linux' && textOf('/etc/machine-id').trim();
  return machine ? `linux:${machine}:${readlinkSync('/proc/self/ns/pid')}` : undefined;
}
