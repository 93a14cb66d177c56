import { readlinkSync } from 'node:fs';
import type { Crash } from '../session/crash.ts';
import type { Holder } from '../session/session.ts';
import { ifPresent, ignore, listFolder, type Report, readJson } from './disk.ts';
import type { ClaudeHome } from './home.ts';
import { asString, type JsonObject } from './json.ts';
import { pidOutsideContainer, processesByStart, processStart } from './liveness.ts';

/** Both by session id. */
export interface Processes {
  holders: Map<string, Holder>;
  crashes: Map<string, Crash>;
}

/** Reads the records that Claude Code keeps of its processes, and checks each against the system. */
export function readProcesses({ processes }: ClaudeHome, report: Report): Processes {
  const found: Processes = { holders: new Map(), crashes: new Map() };
  const livePid = livePidFinder();
  for (const { name } of listFolder(processes, report)) {
    const record = /^\d+\.json$/.test(name) ? readJson(`${processes}/${name}`, report) : undefined;
    const id = asString(record?.sessionId);
    if (!record || !id) continue;
    const pid = livePid(record);
    const startedAt = Number(record.startedAt) || 0;
    if (pid !== undefined) {
      const waitingFor = record.status === 'waiting' ? (asString(record.waitingFor) ?? 'input') : null;
      found.holders.set(id, { pid, kind: kindOf(record), waitingFor, tmux: asString(record.tmux) ?? null });
    } else if (kindOf(record) === 'terminal' && startedAt >= (found.crashes.get(id)?.startedAt ?? 0)) {
      found.crashes.set(id, { startedAt, lastSeenAt: Number(record.updatedAt) || startedAt });
    }
  }
  return found;
}

function kindOf({ kind, entrypoint = 'cli' }: JsonObject): Holder['kind'] {
  if (kind === 'bg') return 'background';
  return entrypoint === 'cli' ? 'terminal' : 'headless';
}

function livePidFinder(): (record: JsonObject) => number | undefined {
  let starts: Map<string, number[]> | undefined;
  const namespace = ifPresent('/proc', () => readlinkSync('/proc/self/ns/pid'), ignore);
  return (record) => {
    const pid = Number(record.pid);
    const recorded = record.procStart === undefined ? undefined : String(record.procStart);
    const actual = processStart(pid);
    if (actual !== undefined && (recorded === undefined ? isSinceBoot(record) : actual === recorded)) return pid;
    if (!recorded || !namespace || (asString(record.pidDomain)?.endsWith(namespace) ?? true)) return undefined;
    starts ??= processesByStart();
    return pidOutsideContainer(pid, recorded, starts);
  };
}

/** Old versions record no start time to compare. */
function isSinceBoot({ startedAt }: JsonObject): boolean {
  return !(Number(startedAt) < Date.now() - 1000 * process.getBuiltinModule('node:os').uptime());
}
