import type { Message, Said } from '../../session/message.ts';
import { asArray, asObject, asString, type JsonObject } from '../json.ts';
import { readLines } from './lines.ts';
import { isChained } from './links.ts';
import type { Page } from './live-branch.ts';
import { blocksOf, callsOf, isSynthetic, parseRow, type Row, textOf, timeOf } from './row.ts';
import { type Utterance, utteranceOf } from './utterance.ts';

const DEEPEST_INPUT = 64;
const DAMAGE = 'A damaged part of the transcript is left out here.';

const KINDS: Partial<Record<Utterance['kind'], Said['kind']>> = {
  prompt: 'prompt',
  command: 'prompt',
  queued: 'aside',
  local: 'aside',
  output: 'output',
  continuation: 'notice',
  notification: 'notice',
  compaction: 'compaction',
};

/** What is said in a page, in order. */
export function readPage(fd: number, { ranges }: Page): Message[] {
  const messages: Message[] = [];
  let damaged = false;
  for (const { from, to } of ranges) {
    for (const line of readLines(fd, from, to)) {
      const row = parseRow(line);
      // A last line with no end is most likely still being written.
      if (!row && !damaged && line.terminated) messages.push({ kind: 'notice', at: null, text: DAMAGE });
      damaged = !row;
      for (const message of row && isChained(row) ? messagesOf(row) : []) messages.push(message);
    }
  }
  return messages;
}

function messagesOf(row: Row): Message[] {
  const at = timeOf(row) ?? null;
  if (row.type === 'assistant') return fromModel(row, at);
  const utterance = utteranceOf(row.subtype === 'local_command' ? { type: 'user', message: row } : row);
  if (!utterance) return fromHarness(row, at);
  if (utterance.kind === 'cancel') return [{ kind: 'notice', at, text: 'Interrupted' }];
  if (utterance.kind === 'results') {
    return blocksOf(row).flatMap(({ type, tool_use_id, content, is_error }): Message[] => {
      if (type !== 'tool_result') return [];
      const text = withAttachments(textOf(content), asArray(content).map(asObject));
      return [{ kind: 'result', at, id: asString(tool_use_id) ?? '', text, isError: is_error === true }];
    });
  }
  // Only a user row starts a turn, whatever a system row holds.
  const kind = row.type === 'system' && utterance.kind !== 'output' ? 'aside' : KINDS[utterance.kind];
  const text = 'text' in utterance ? withAttachments(utterance.text, blocksOf(row)) : '';
  return kind && text ? [{ kind, at, text }] : [];
}

function fromModel(row: Row, at: number | null): Message[] {
  const content = asObject(row.message).content;
  if (isSynthetic(row)) return row.isApiErrorMessage === true ? [{ kind: 'error', at, text: textOf(content) }] : [];
  const thoughts = blocksOf(row).flatMap(({ thinking }) => asString(thinking) ?? []);
  const said: Said[] = [
    { kind: 'thinking', at, text: thoughts.join('\n').trim() },
    { kind: 'reply', at, text: textOf(content).trim() },
  ];
  const calls = callsOf(row).map((call): Message => ({ kind: 'call', at, ...call, input: prune(call.input) }));
  return [...said.filter(({ text }) => text), ...calls];
}

function fromHarness(row: Row, at: number | null): Message[] {
  const { type, toolName } = asObject(row.attachment);
  if (type === 'hook_deferred_tool') return [{ kind: 'notice', at, text: `A hook deferred ${asString(toolName) ?? 'the call'}` }];
  return type === 'max_turns_reached' ? [{ kind: 'notice', at, text: 'Stopped at the turn limit' }] : [];
}

function withAttachments(text: string, blocks: JsonObject[]): string {
  const labels = blocks.flatMap(({ type }) => (type === 'image' || type === 'document' ? `[${type}]` : []));
  return labels.length > 0 ? `${text}\n${labels.join(' ')}`.trim() : text;
}

/** `JSON.parse` takes any depth, but `JSON.stringify` would run out of stack. */
function prune(value: JsonObject, depth = 0): JsonObject {
  for (const [key, member] of Object.entries(value)) {
    if (typeof member !== 'object' || member === null) continue;
    if (depth < DEEPEST_INPUT) prune(member as JsonObject, depth + 1);
    else value[key] = '…';
  }
  return value;
}
