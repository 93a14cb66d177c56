import { readSync } from 'node:fs';
import { asString } from '../json.ts';
import { readLines } from './lines.ts';
import { parseRow, type Row, replyOf } from './row.ts';
import { startsTurn, utteranceOf } from './utterance.ts';

const STEP = 2 ** 17;
/** How many rows too late a row may be written and still be put in its place. */
const DISORDER = 64;
/** Claude Code sometimes writes a run of rows again. This is how far back their originals are looked for. */
const REPEAT_BYTES = 2 ** 23;

/** Bytes of a transcript, from the start of a line to the start of another. */
export interface Range {
  from: number;
  to: number;
}

/** A row's place in the chain of parents. Its range also covers the rows that follow it and are outside the chain. */
export interface Link extends Range {
  uuid: string;
  /** Null for the first row of a conversation, and undefined for a row that does not say. */
  parent: string | null | undefined;
  role: 'prompt' | 'reply' | 'message' | 'other';
}

/** A row of the session's own chain, which inline subagents are not part of. */
export function isChained(row: Row): row is Row & { uuid: string } {
  return typeof row.uuid === 'string' && row.isSidechain !== true;
}

/** The chained rows of a range, last first, each once. `undefined` comes after each read, so that a caller can pause. */
export function* linksBackwards(fd: number, { from, to }: Range): Generator<Link | undefined, void, void> {
  let held: Link[] = [];
  const [moved, copies] = [new WeakSet<Link>(), new WeakSet<Link>()];
  const earliest = new Map<string, Link>();
  for (let end = to, following = to; end > from; ) {
    const start = lineStart(fd, from, end - STEP);
    const links = linksIn(fd, start, end);
    for (const link of links.toReversed()) {
      [link.to, following] = [following, link.from];
      const later = earliest.get(link.uuid);
      if (later && later.parent === link.parent) copies.add(later);
      earliest.set(link.uuid, link);
    }
    [held, end] = [links.concat(held), start];

    for (let link = held.at(-1); link; link = held.at(-1)) {
      if (end > from && (held.length <= DISORDER || link.from - end < REPEAT_BYTES)) break;
      held.pop();
      if (earliest.get(link.uuid) === link) earliest.delete(link.uuid);
      if (copies.has(link)) continue;
      const child = moved.has(link) ? -1 : firstChild(held, link);
      if (child < 0) yield link;
      else {
        held.splice(child, 0, link);
        moved.add(link);
      }
    }
    yield undefined;
  }
}

function firstChild(earlier: Link[], { uuid }: Link): number {
  let found = -1;
  for (let index = earlier.length - 1; index >= Math.max(0, earlier.length - DISORDER); index--) {
    // A row that is written twice is not late the second time.
    if (earlier[index]?.uuid === uuid) return -1;
    if (earlier[index]?.parent === uuid) found = index;
  }
  return found;
}

function linksIn(fd: number, from: number, to: number): Link[] {
  const links: Link[] = [];
  for (const line of readLines(fd, from, to)) {
    const row = parseRow(line);
    if (row && isChained(row)) links.push({ from: line.offset, to, uuid: row.uuid, parent: parentOf(row), role: roleOf(row) });
  }
  return links;
}

/** A compaction starts a new chain, but the conversation goes on through it. */
function parentOf(row: Row): Link['parent'] {
  // Version 1 hangs every built-in command and shell escape on the session's first, which would look like a rewind.
  if (asString(row.version)?.startsWith('1.') && utteranceOf(row)?.kind === 'local') return undefined;
  if (row.parentUuid !== null) return asString(row.parentUuid);
  const goesOn = row.subtype === 'compact_boundary' || row.isCompactSummary || row.type === 'assistant';
  return goesOn ? asString(row.logicalParentUuid) : null;
}

function roleOf(row: Row): Link['role'] {
  if (row.type === 'assistant') return replyOf(row) ? 'reply' : 'message';
  if (row.type !== 'user') return 'other';
  return startsTurn(utteranceOf(row)) ? 'prompt' : 'message';
}

/** Where the line that holds `offset` starts, or `floor` if that is later. */
function lineStart(fd: number, floor: number, offset: number): number {
  const bytes = Buffer.allocUnsafe(offset > floor ? STEP / 4 : 0);
  for (let end = offset; end > floor; end -= bytes.length) {
    const start = Math.max(floor, end - bytes.length);
    const at = bytes.subarray(0, readSync(fd, bytes, 0, end - start, start)).lastIndexOf('\n');
    if (at >= 0) return start + at + 1;
  }
  return floor;
}
