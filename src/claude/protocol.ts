import { asArray, asObject, asString, type JsonObject } from './json.ts';

export type Ruling = { decision: 'allow' } | { decision: 'deny' | 'defer'; reason: string } | { decision: 'none' };

/** reprise's say in a headless run. */
export interface Steering {
  /** Asked before every tool call, beside the user's own hooks. */
  rule(callId: string): Ruling;
  /** Asked when Claude Code wants a person's permission for a call. */
  permits(callId: string): boolean;
  /** Replaces the input of the call that is allowed. */
  input: JsonObject | undefined;
  /** End the run once the call is settled, before the model is asked anything. */
  stopsAfterCall: boolean;
}

/** A `result` message. */
export interface TurnResult {
  kind: 'completed' | 'deferred' | 'unavailable' | 'max-turns' | 'failed';
  text: string | null;
  /** The call that is left pending. */
  callId: string | undefined;
  deniedCalls: string[];
}

const NOBODY_TO_ASK = 'Nobody is here to grant this permission, and the decision that was made does not cover it.';

export function initializeLine({ stopsAfterCall }: Steering): string {
  const prompt = stopsAfterCall ? { UserPromptSubmit: [{ hookCallbackIds: ['prompt'] }] } : {};
  const hooks = { PreToolUse: [{ hookCallbackIds: ['call'] }], ...prompt };
  return line({ type: 'control_request', request_id: 'initialize', request: { subtype: 'initialize', hooks } });
}

export function promptLine(text: string): string {
  return line({ type: 'user', message: { role: 'user', content: text } });
}

/** Every request gets a reply, since Claude Code would wait for one. */
export function replyLine({ request_id, request }: JsonObject, steering: Steering): string {
  const response = responseTo(asObject(request), steering);
  const reply = response ? { subtype: 'success', response } : { subtype: 'error', error: 'reprise cannot answer this request.' };
  return line({ type: 'control_response', response: { request_id, ...reply } });
}

export function resultOf(message: JsonObject): TurnResult {
  return {
    kind: kindOf(message),
    text: asString(message.result) || asArray(message.errors).join('\n') || null,
    callId: asString(asObject(message.deferred_tool_use).id),
    deniedCalls: asArray(message.permission_denials).flatMap((denial) => asString(asObject(denial).tool_use_id) ?? []),
  };
}

function kindOf({ stop_reason, subtype, is_error }: JsonObject): TurnResult['kind'] {
  if (stop_reason === 'tool_deferred') return 'deferred';
  if (stop_reason === 'tool_deferred_unavailable') return 'unavailable';
  if (subtype === 'error_max_turns') return 'max-turns';
  return is_error === true || subtype !== 'success' ? 'failed' : 'completed';
}

function responseTo({ subtype, callback_id, tool_use_id, input }: JsonObject, steering: Steering): JsonObject | undefined {
  const callId = asString(tool_use_id) ?? '';
  if (subtype === 'can_use_tool')
    return steering.permits(callId)
      ? { behavior: 'allow', updatedInput: steering.input ?? input }
      : { behavior: 'deny', message: NOBODY_TO_ASK };
  if (subtype !== 'hook_callback') return undefined;
  if (callback_id === 'prompt') return { decision: 'block', reason: 'reprise continues this turn in a second run.' };
  const ruling = steering.rule(callId);
  if (ruling.decision === 'none') return {};
  const detail = ruling.decision === 'allow' ? { updatedInput: steering.input } : { permissionDecisionReason: ruling.reason };
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: ruling.decision, ...detail } };
}

function line(message: JsonObject): string {
  return `${JSON.stringify(message)}\n`;
}
