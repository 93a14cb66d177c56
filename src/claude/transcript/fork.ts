import { randomUUID } from 'node:crypto';
import { readSync } from 'node:fs';
import { EXIT, Failure } from '../../session/failure.ts';
import { asArray, asObject, asString } from '../json.ts';
import { type Cut, rowsOf } from './cut.ts';
import { type Line, LONGEST_WHOLE_LINE } from './lines.ts';
import { isChained } from './links.ts';
import type { Page } from './live-branch.ts';
import { nameRows } from './name.ts';
import { blocksOf, type Row } from './row.ts';

const CHUNK = 2 ** 20;
const COPIED_TYPES: unknown[] = ['user', 'assistant', 'system', 'attachment'];
const CANCEL_MARK = '[Request interrupted by user]';

/** The session that a conversation is copied into. */
export interface Fork {
  id: string;
  parentId: string;
  cwd: string | null;
  name: string | null;
  /** What it is called if it has no name. */
  title: string;
  permissionMode: string | undefined;
  now: number;
}

/** A new transcript with a conversation's pages up to a cut, piece by piece. A buffer is reused. */
export function* forkText(fd: number, pages: Page[], cut: Cut, fork: Fork): Generator<string | Buffer, void, void> {
  const timestamp = new Date(fork.now).toISOString();
  // Claude Code's picker lists only what a terminal wrote, and a `slug` would share the parent's plan file.
  const own = {
    sessionId: fork.id,
    entrypoint: 'cli',
    slug: undefined,
    sessionKind: undefined,
    ...(fork.cwd && { cwd: fork.cwd }),
  };
  /** The rows that are left out, and the parent that their children take instead. */
  const bypassed = new Map<unknown, unknown>();
  let [leaf, ended]: [string | null, boolean] = [null, false];

  for (const { row, line, page } of rowsOf(fd, pages)) {
    if (ended && !cut.whole) break;
    ended ||= line.offset === cut.lastMessage?.offset && row.uuid === cut.lastMessage.uuid;
    if (row.type === 'content-replacement') yield* changed(fd, line, row, { sessionId: fork.id });
    if (!isChained(row)) continue;

    const key =
      row.subtype === 'compact_boundary' || (row.isCompactSummary && !row.parentUuid) ? 'logicalParentUuid' : 'parentUuid';
    const parent = page.mends?.get(line.offset) ?? row[key];
    const kept = bypassed.has(parent) ? bypassed.get(parent) : parent;
    const trimmed = withoutOpenCalls(row, cut);
    if (!trimmed) {
      bypassed.set(row.uuid, kept ?? null);
      continue;
    }
    const forkedFrom = { sessionId: fork.parentId, messageUuid: row.uuid };
    // A session's age counts from its last message, and a branch is new.
    yield* changed(fd, line, row, {
      ...trimmed,
      ...preserving(row, bypassed),
      [key]: kept,
      ...own,
      forkedFrom,
      ...(ended && { timestamp }),
    });
    leaf = row.uuid;
  }
  if (!ended)
    throw new Failure('The transcript was rewritten while it was being copied, so no branch was made. Try again.', EXIT.failed);

  const message = { role: 'user', content: [{ type: 'text', text: CANCEL_MARK }] };
  const mark = { parentUuid: leaf, isSidechain: false, type: 'user', message, uuid: randomUUID(), timestamp, ...own };
  for (const row of [...(cut.closed ? [] : [mark]), ...closingRows(fork)]) yield `${JSON.stringify(row)}\n`;
}

/** The members that must change so that no call is left to run; undefined if the whole row must go. */
function withoutOpenCalls(row: Row, { openCalls }: Cut): Row | undefined {
  const { type, toolUseID } = asObject(row.attachment);
  if (!COPIED_TYPES.includes(row.type) || type === 'hook_deferred_tool' || openCalls.has(toolUseID as string)) return undefined;
  const blocks = blocksOf(row);
  const content = blocks.filter(({ type, id }) => type !== 'tool_use' || !openCalls.has(asString(id) ?? ''));
  if (content.length === blocks.length) return {};
  return content.length > 0 ? { message: { ...asObject(row.message), content } } : undefined;
}

/** A compaction lists the rows that it kept in the context, and must not name one that is left out. */
function preserving(row: Row, bypassed: Map<unknown, unknown>): Row {
  const metadata = asObject(row.compactMetadata);
  const preserved = asObject(metadata.preservedMessages);
  const uuids = asArray(preserved.uuids).filter((uuid) => !bypassed.has(uuid));
  if (uuids.length === asArray(preserved.uuids).length) return {};
  return { compactMetadata: { ...metadata, preservedMessages: { ...preserved, uuids } } };
}

function closingRows({ id: sessionId, name, title, permissionMode, now }: Fork): Row[] {
  const keepsMode = permissionMode !== undefined && permissionMode !== 'bypassPermissions';
  return [
    ...(name ? nameRows(sessionId, name) : [{ type: 'ai-title', aiTitle: title, sessionId }]),
    ...(keepsMode ? [{ type: 'permission-mode', permissionMode, sessionId }] : []),
    // The mark of an orderly exit, without which the branch would look as if its terminal had crashed.
    { type: 'cost-state', sessionId, totalCostUSD: 0, totalDuration: 0, startTime: now },
  ];
}

function* changed(fd: number, line: Line, row: Row, changes: Row): Generator<string | Buffer, void, void> {
  const text = line.next - line.offset > LONGEST_WHOLE_LINE ? undefined : stringify({ ...row, ...changes });
  if (text) return yield `${text}\n`;

  // The row cannot be rebuilt, so its bytes are copied and the changes follow them: of two equal keys the last wins.
  const bytes = Buffer.allocUnsafeSlow(CHUNK);
  const read = (from: number, to: number): Buffer => bytes.subarray(0, readSync(fd, bytes, 0, Math.min(CHUNK, to - from), from));
  const tail = Math.max(line.offset, line.next - CHUNK);
  const end = tail + read(tail, line.next).lastIndexOf('}');
  for (let from = line.offset + read(line.offset, end).indexOf('{'); from < end; from += CHUNK) yield read(from, end);
  yield `,${JSON.stringify(changes).slice(1)}\n`;
}

/** Undefined for a row that is nested too deeply. */
function stringify(row: Row): string | undefined {
  try {
    return JSON.stringify(row);
  } catch {
    return undefined;
  }
}
