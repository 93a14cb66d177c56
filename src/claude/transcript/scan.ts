import type { Facts } from '../../session/facts.ts';
import { needsReplies, noteLasting, type Source } from './lasting.ts';
import { readLines } from './lines.ts';
import { parseRow, replyOf } from './row.ts';
import { advance } from './tail.ts';
import { mayHoldText, saysNothingOfTail, triage } from './triage.ts';

const MOST_UNREAD = 1000;

/** How far a transcript has been read, and what it said up to there. */
export interface Scan {
  facts: Facts;
  offset: number;
  /** `torn`: the last line is cut short and was left out. `unterminated`: it is whole and was read, but lacks its newline. */
  end?: 'torn' | 'unterminated';
}

/** Reads an open transcript up to `size`, going on from an earlier scan if there is one. */
export function scanTranscript(fd: number, size: number, source: Source, earlier?: Scan): Scan {
  const from = earlier?.offset ?? 0;
  const facts: Facts = earlier ? structuredClone(earlier.facts) : { tail: { ending: 'idle' }, turns: 0 };
  const scan: Scan = { facts, offset: size };
  const knownSummaries = Object.keys(facts.summaries ?? {}).length;
  let lastReply = from;
  /** Where each of the model's latest rows starts and ends, if it was passed over unread. */
  const unread: number[] = [];

  for (const line of readLines(fd, from, size, () => (facts.zeroed = true))) {
    const kind = facts.opened ? triage(line) : 'unknown';
    if (kind === 'nothing') continue;
    if (kind === 'model' && !needsReplies(facts, source)) {
      if (unread.push(line.offset, line.next) > 4 * MOST_UNREAD) unread.splice(0, 2 * MOST_UNREAD);
      continue;
    }
    if (kind === 'model' && !mayHoldText(line)) continue;
    const row = parseRow(line);
    if (!line.terminated) scan.end = row ? 'unterminated' : 'torn';
    if (row) lastReply = noteLasting(facts, row, source) ? line.offset : lastReply;
    else if (line.terminated) facts.damagedRows = (facts.damagedRows ?? 0) + 1;
    else scan.offset = line.offset;
  }

  for (const line of readLines(fd, Math.max(lastReply, lastReplyAmong(unread, fd, source)), scan.offset)) {
    const row = saysNothingOfTail(line) ? null : parseRow(line);
    if (row) facts.tail = advance(facts.tail, row, line.offset, source.subagent);
  }
  if (facts.tail.model || facts.tail.pending || facts.tail.ending !== 'idle') facts.hasConversation = true;

  if (facts.summaries) claimSummary(facts, fd, Object.keys(facts.summaries).length > knownSummaries ? 0 : from, scan.offset);
  return scan;
}

function lastReplyAmong(bounds: number[], fd: number, { subagent }: Source): number {
  for (let index = bounds.length - 2; index >= 0; index -= 2) {
    for (const line of readLines(fd, bounds[index] ?? 0, bounds[index + 1] ?? 0)) {
      const row = mayHoldText(line) ? parseRow(line) : null;
      if (row && replyOf(row) && (row.isSidechain !== true || subagent)) return line.offset;
    }
  }
  return 0;
}

/** A file's summaries may describe other sessions: its own is the one whose last row it holds. */
function claimSummary(facts: Facts, fd: number, from: number, to: number): void {
  const summaries = new Map(Object.entries(facts.summaries ?? {}));
  for (const line of readLines(fd, from, to)) {
    for (const [, uuid = ''] of line.bytes.toString('latin1', line.start, line.end).matchAll(/"uuid"\s*:\s*"([^"]{1,64})"/g)) {
      if (!summaries.has(uuid)) continue;
      if (parseRow(line)?.uuid === uuid) facts.summary = summaries.get(uuid);
      break;
    }
  }
}
