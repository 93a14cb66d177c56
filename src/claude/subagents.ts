import type { Facts, Tail } from '../session/facts.ts';
import type { Subagent } from '../session/session.ts';
import { ifPresent, ignore, listFolder, readJson, statIfPresent } from './disk.ts';
import { asString } from './json.ts';
import { sideFolderOf } from './store.ts';
import { withTranscript } from './transcript/open.ts';
import { scanTranscript } from './transcript/scan.ts';

/** How much of a subagent's file is read first, to tell how it ended. */
const TAIL_BYTES = 2 ** 16;

/** A session's subagents, oldest first; with `since`, only those that were active from then on. */
export function readSubagents(transcript: string, { stalledAgents }: Facts, since = 0): Subagent[] {
  const folder = `${sideFolderOf(transcript)}/subagents`;
  if (!statIfPresent(folder, ignore)) return [];
  return listFolder(folder, ignore)
    .flatMap(({ name }): Subagent[] => {
      const id = /^agent-(.+)\.jsonl$/.exec(name)?.[1];
      const path = `${folder}/${name}`;
      if (!id || (statIfPresent(path, ignore)?.mtimeMs ?? 0) < since) return [];
      const tail = ifPresent(path, () => tailOf(path), ignore);
      if (!tail || (tail.updatedAt ?? 0) < since) return [];
      const { description, agentType, finished } = readJson(`${folder}/agent-${id}.meta.json`, ignore) ?? {};
      const outcome = outcomeOf(tail, finished === true, stalledAgents?.includes(id));
      return [
        {
          id,
          description: asString(description) ?? null,
          type: asString(agentType) ?? null,
          outcome,
          updatedAt: tail.updatedAt ?? null,
        },
      ];
    })
    .sort((a, b) => (a.updatedAt ?? 0) - (b.updatedAt ?? 0));
}

/** Differs whenever a subagent's files do. */
export function subagentStamp(transcript: string, id: string): string {
  const base = `${sideFolderOf(transcript)}/subagents/agent-${id}`;
  return ['jsonl', 'meta.json'].map((kind) => statIfPresent(`${base}.${kind}`, ignore)?.size).join();
}

function tailOf(path: string): Tail {
  return withTranscript(path, (fd, { size }) => {
    const source = { id: '', slug: '', subagent: true };
    const blank = { facts: { tail: { ending: 'idle' as const }, turns: 0 }, offset: Math.max(0, size - TAIL_BYTES) };
    const { tail } = scanTranscript(fd, size, source, blank).facts;
    return tail.lastUuid || blank.offset === 0 ? tail : scanTranscript(fd, size, source).facts.tail;
  });
}

function outcomeOf({ ending, stoppedBySystem }: Tail, finished: boolean, reportedStalled = false): Subagent['outcome'] {
  if (ending === 'cancelled') return stoppedBySystem || reportedStalled ? 'stalled' : 'stopped';
  if (ending === 'failed') return 'failed';
  return ending === 'idle' || finished ? 'finished' : 'unfinished';
}
