import type { Tail } from '../../session/facts.ts';
import { asObject, asString, type JsonObject, parseObject, withinDepth } from '../json.ts';
import { isAtLeast } from '../version.ts';
import { blocksOf, callsOf, isConversationRow, isSynthetic, type Row, replyOf, textOf, timeOf } from './row.ts';
import { type Utterance, utteranceOf } from './utterance.ts';

export const TAIL_TYPES = ['user', 'assistant', 'attachment', 'system', 'call-started', 'cost-state'];

/** The first version seen to write `cost-state` whenever it leaves a session in good order. */
const MARKS_EXIT_SINCE = '2.1.260';
const MOST_OPEN_CALLS = 200;
const LONGEST_WRITE_DELAY = 2000;
const LONGEST_DISORDER = 60_000;
const LONGEST_ERROR = 300;

/** Follows a row's effect on how the conversation ends. A reply starts afresh, so nothing before the last one counts. */
export function advance(previous: Tail, row: Row, offset: number, subagent = false): Tail {
  const own = row.isSidechain !== true || subagent;
  const tail: Tail = own && replyOf(row) ? { ending: 'idle', repliedAt: timeOf(row) } : previous;
  if (isReplayed(tail, row)) return tail;
  if (isConversationRow(row)) tail.updatedAt = timeOf(row) ?? tail.updatedAt;
  if (!own) return tail;

  if (row.type === 'user' || row.type === 'assistant') {
    tail.lastUuid = asString(row.uuid);
    tail.gitBranch = asString(row.gitBranch) || undefined;
  }
  const kind = utteranceOf(row)?.kind;
  // Some versions write the rows of `/exit` after the mark of an orderly exit.
  if (row.type === 'assistant' || (row.type === 'user' && kind !== 'local' && kind !== 'output' && kind !== 'meta')) {
    tail.unclosed = (row.entrypoint === 'cli' && isAtLeast(asString(row.version) ?? '', MARKS_EXIT_SINCE)) || undefined;
  }
  if (row.type === 'user') followUser(tail, row, kind);
  else if (row.type === 'assistant') followAssistant(tail, row);
  else if (row.type === 'attachment') followAttachment(tail, row, offset);
  else if (row.type === 'call-started' && tail.pending && tail.pending.id === row.toolUseId) tail.pending.started = true;
  else if (row.type === 'cost-state') noteExit(tail, row);
  else if (row.type === 'system' && row.subtype === 'compact_boundary')
    tail.contextTokens = Number(asObject(row.compactMetadata).postTokens) || undefined;
  return tail;
}

function followUser(tail: Tail, row: Row, kind: Utterance['kind'] | undefined): void {
  if (kind === 'results') {
    const answered = new Set(blocksOf(row).map((block) => block.tool_use_id));
    setOpenCalls(tail, tail.openCalls?.filter(({ id }) => !answered.has(id)) ?? []);
    if (tail.pending && answered.has(tail.pending.id)) tail.pending = undefined;
    // A cancelled call's result can land after the mark that says it was cancelled.
    if (tail.ending !== 'cancelled') end(tail, 'interrupted');
  } else if (kind === 'cancel') {
    end(tail, 'cancelled');
    tail.stoppedBySystem = row.interruptedBySystem === true || undefined;
  } else if (kind === 'prompt' || kind === 'command' || kind === 'continuation' || kind === 'notification') {
    if (isLate(tail, row)) return;
    const unfinished = tail.ending === 'interrupted' || tail.ending === 'failed';
    if (unfinished && kind !== 'notification') tail.retries = (tail.retries ?? 0) + 1;
    if (kind === 'prompt' || kind === 'command') {
      tail.pending = undefined;
      tail.openCalls = undefined;
    }
    end(tail, 'interrupted');
  }
}

/** Claude Code sometimes appends a copy of earlier rows, which must not bring back a call that has since been settled. */
function isReplayed({ repliedAt = 0 }: Tail, row: Row): boolean {
  return isConversationRow(row) && (timeOf(row) ?? repliedAt) < repliedAt - LONGEST_DISORDER;
}

/** When the reply is very quick, some versions write a session's first prompt after it. */
function isLate({ ending, repliedAt = 0 }: Tail, row: Row): boolean {
  const lead = repliedAt - (timeOf(row) ?? repliedAt);
  return ending === 'idle' && lead > 0 && lead < LONGEST_WRITE_DELAY;
}

function followAssistant(tail: Tail, row: Row): void {
  const { model, usage, stop_reason, content } = asObject(row.message);
  if (row.isApiErrorMessage === true) {
    end(tail, 'failed');
    tail.error = (textOf(content) || asString(row.error))?.slice(0, LONGEST_ERROR);
  }
  if (isSynthetic(row)) return;

  const calls = callsOf(row).map(({ id, tool }) => ({ id, tool }));
  const finished = calls.length === 0 && stop_reason !== 'tool_use' && (stop_reason === 'end_turn' || replyOf(row) !== '');
  end(tail, finished ? 'idle' : 'interrupted');
  setOpenCalls(tail, [...(tail.openCalls ?? []), ...calls]);
  tail.retries = undefined;
  tail.model = asString(model);
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens } = asObject(usage);
  tail.contextTokens =
    (Number(input_tokens) || 0) + (Number(cache_creation_input_tokens) || 0) + (Number(cache_read_input_tokens) || 0) ||
    undefined;
}

function followAttachment(tail: Tail, row: Row, offset: number): void {
  const attachment = asObject(row.attachment);
  const id = asString(attachment.toolUseID) ?? '';
  if (attachment.type === 'max_turns_reached') end(tail, 'cancelled');
  else if (attachment.type === 'hook_success') {
    const { permissionDecision, permissionDecisionReason } = hookOutput(attachment);
    if (permissionDecision !== 'defer') return;
    tail.deferral = { id, reason: asString(permissionDecisionReason) ?? null, gate: asString(attachment.command) ?? null };
  } else if (attachment.type === 'hook_deferred_tool' && id) {
    const earlier = tail.pending?.id === id ? tail.pending : undefined;
    const deferral = tail.deferral?.id === id ? tail.deferral : earlier;
    tail.deferral = undefined;
    tail.pending = {
      id,
      tool: asString(attachment.toolName) ?? '',
      input: withinDepth(attachment.toolInput ?? null),
      reason: deferral?.reason ?? null,
      gate: deferral?.gate ?? null,
      permissionMode: earlier?.permissionMode ?? asString(attachment.permissionMode) ?? null,
      since: earlier?.since ?? timeOf(row) ?? null,
      started: earlier?.started ?? false,
      offset,
    };
  }
}

function noteExit(tail: Tail, row: Row): void {
  tail.unclosed = undefined;
  tail.exitedAt = Number(row.startTime) + Number(row.totalDuration) || undefined;
}

function hookOutput({ stdout }: JsonObject): JsonObject {
  try {
    return asObject(parseObject(asString(stdout))?.hookSpecificOutput);
  } catch {
    return {};
  }
}

function end(tail: Tail, ending: Tail['ending']): void {
  tail.ending = ending;
  tail.error = undefined;
  tail.stoppedBySystem = undefined;
}

function setOpenCalls(tail: Tail, calls: NonNullable<Tail['openCalls']>): void {
  tail.openCalls = calls.length > 0 ? calls.slice(-MOST_OPEN_CALLS) : undefined;
}
