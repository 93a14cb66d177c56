import type { Session } from './session.ts';

/** Restoring an mtime, as a rename does, can round it. */
const MTIME_ROUNDING = 2;

/** A terminal process that died and left its record behind. */
export interface Crash {
  startedAt: number;
  lastSeenAt: number;
}

/** When a terminal died holding the session, if it has not been resumed since. */
export function crashedAt({ facts, notes, modifiedAt, updatedAt }: Session, record: Crash | undefined): number | null {
  const noted = notes.crash;
  const news = record && record.lastSeenAt !== noted?.at && record.startedAt >= (facts.tail.exitedAt ?? 0);
  if (news) return record.lastSeenAt;
  // Any resume writes to the transcript.
  if (noted && modifiedAt <= noted.modifiedAt + MTIME_ROUNDING) return noted.at;
  return facts.inTerminal && facts.tail.unclosed ? updatedAt : null;
}
