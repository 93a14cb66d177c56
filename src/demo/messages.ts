import { randomUUID } from 'node:crypto';
import { apiId, type Row } from './row-log.ts';

export const MODEL = 'claude-opus-5-6';

export interface Call {
  id: string;
  name: string;
  input: Row;
}

/** The `message` of an assistant row. A real reply reads nearly all of its context from the cache. */
export function modelMessage(block: Row, { model = MODEL, tokens = 18_000, id = apiId('msg_') } = {}): Row {
  const fresh = Math.min(tokens, 4);
  return {
    id,
    type: 'message',
    role: 'assistant',
    model,
    stop_sequence: null,
    usage: usage(fresh, tokens - fresh),
    content: [block],
    stop_reason: block.type === 'text' ? 'end_turn' : 'tool_use',
    stop_details: null,
  };
}

/** The `message` that Claude Code makes up when the API fails. */
export function syntheticMessage(text: string): Row {
  return {
    diagnostics: null,
    id: randomUUID(),
    container: null,
    model: '<synthetic>',
    role: 'assistant',
    stop_details: null,
    stop_reason: 'stop_sequence',
    stop_sequence: '',
    type: 'message',
    usage: usage(0, 0),
    content: [{ type: 'text', text }],
    context_management: null,
  };
}

/** What a PreToolUse hook prints to defer a call. */
export function deferral(reason: string): string {
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'defer', permissionDecisionReason: reason },
  });
}

function usage(fresh: number, cached: number): Row {
  return {
    input_tokens: fresh,
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: cached,
    output_tokens: 0,
    server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
    service_tier: 'standard',
    cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 0 },
  };
}
