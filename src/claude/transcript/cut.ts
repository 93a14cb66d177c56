import { asObject } from '../json.ts';
import type { Conversation } from './conversation.ts';
import { type Line, readLines } from './lines.ts';
import { isChained } from './links.ts';
import type { Paced, Page } from './live-branch.ts';
import { blocksOf, callsOf, isSynthetic, parseRow, type Row, replyOf } from './row.ts';
import { startsTurn, utteranceOf } from './utterance.ts';

/** Where a copy of a conversation ends. */
export interface Cut {
  /** The last turn in it. */
  turn: number;
  lastMessage: { offset: number; uuid: unknown } | null;
  /** Whatever follows that message is kept too, such as a compaction. */
  whole: boolean;
  /** The tools of the last turn's calls that have no result, by id. */
  openCalls: Map<string, string>;
  /** The last turn was answered or cancelled. */
  closed: boolean;
}

/** The cut after a turn of an outlined conversation, or at its very end. Undefined if nothing is said before it. */
export function* findCut(conversation: Conversation, at: number | undefined): Paced<undefined, Cut | undefined> {
  const { pages, fd } = conversation;
  const turns = conversation.turns ?? 0;
  const cut: Cut = { turn: at ?? turns, lastMessage: null, whole: at === undefined, openCalls: new Map(), closed: true };
  const first = pages.findIndex((page) => turns - page.laterTurns - page.turns < cut.turn);
  const rest = pages.slice(0, first < 0 ? undefined : first + 1);
  let turn = turns - rest.reduce((sum, page) => sum + page.turns, 0);
  for (const { row, line } of rowsOf(fd, rest)) {
    if (isChained(row) && startsTurn(utteranceOf(row))) turn++;
    if (turn > cut.turn) break;
    if (turn === cut.turn && isChained(row)) follow(cut, row, line.offset);
    yield;
  }
  return cut.lastMessage ? cut : undefined;
}

/** The readable rows of pages that are given last first, in the order of the conversation. */
export function* rowsOf(fd: number, pages: Page[]): Generator<{ row: Row; line: Line; page: Page }, void, void> {
  for (const page of pages.toReversed()) {
    for (const { from, to } of page.ranges) {
      for (const line of readLines(fd, from, to)) {
        const row = parseRow(line);
        if (row) yield { row, line, page };
      }
    }
  }
}

function follow(cut: Cut, row: Row, offset: number): void {
  const kind = utteranceOf(row)?.kind;
  if (row.type === 'assistant' && !isSynthetic(row)) {
    const { stop_reason } = asObject(row.message);
    const calls = callsOf(row);
    for (const { id, tool } of calls) cut.openCalls.set(id, tool);
    cut.closed = calls.length === 0 && stop_reason !== 'tool_use' && (stop_reason === 'end_turn' || replyOf(row) !== '');
  } else if (kind === 'results') {
    for (const { tool_use_id } of blocksOf(row)) cut.openCalls.delete(String(tool_use_id));
    cut.closed = false;
  } else if (kind === 'cancel') cut.closed = true;
  else if (kind === 'prompt' || kind === 'command' || kind === 'continuation' || kind === 'notification') cut.closed = false;
  else if (cut.turn > 0 || kind !== 'compaction') return;
  cut.lastMessage = { offset, uuid: row.uuid };
}
