import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';

export type Block = { type: string; text?: string; name?: string; input?: object; content?: string | Block[] };
export type Message = { role: string; content: string | Block[] };

/** Everything readable in some messages: text, tool calls as `Name {input}`, and tool results. */
export function textOf(parts: string | (Message | Block)[] = ''): string {
  if (typeof parts === 'string') return parts;
  return parts
    .map((part) => {
      if ('input' in part) return `${part.name} ${JSON.stringify(part.input)}`;
      return 'text' in part ? part.text : textOf(part.content);
    })
    .join('\n');
}

export function sendError(response: ServerResponse, status: number) {
  sendJson(response, status, { type: 'error', error: { type: 'api_error', message: `Scripted error ${status}` } });
}

/** Answers in the Messages API's format, streamed if that was asked for. */
export function sendMessage(
  response: ServerResponse,
  asked: { model: string; stream?: boolean },
  content: Block[],
  tokens: number,
) {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  const head = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model: asked.model, usage };
  const ending = { stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn', stop_sequence: null };
  if (!asked.stream) return sendJson(response, 200, { ...head, ...ending, content });

  const events = [
    { type: 'message_start', message: { ...head, content: [], stop_reason: null } },
    ...content.flatMap(blockEvents),
    { type: 'message_delta', delta: ending, usage },
    { type: 'message_stop' },
  ];
  response.setHeader('content-type', 'text/event-stream');
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

function blockEvents(block: Block, index: number) {
  const [blank, delta] = block.input
    ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
    : [{ text: '' }, { type: 'text_delta', text: block.text }];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...blank } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify(body));
}
