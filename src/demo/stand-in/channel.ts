import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import type { Row } from '../row-log.ts';
import { blocksOf, parseRows } from '../transcript.ts';

type Hooks = Record<string, { hookCallbackIds: string[] }[] | undefined>;

/** The stream-json control protocol on standard input and output. */
export class Channel {
  private readonly lines: AsyncIterator<string> | undefined;
  private readonly prompts: string[] = [];
  private hooks: Hooks = {};

  constructor(isStreaming: boolean) {
    this.lines = isStreaming ? createInterface({ input: process.stdin })[Symbol.asyncIterator]() : undefined;
  }

  /** Waits for the first message, normally `initialize`, or for the input to close. */
  async open(): Promise<void> {
    await this.receive();
  }

  /** The next user message, or nothing once the input has closed. */
  async nextPrompt(): Promise<string | undefined> {
    while (this.prompts.length === 0) if (!(await this.receive())) break;
    return this.prompts.shift();
  }

  /** The answer of the callback for a hook event: empty if there is no callback, and nothing if the input closes first. */
  async callback(event: string, input: Row, toolUseId?: string): Promise<Row | undefined> {
    const id = this.hooks[event]?.[0]?.hookCallbackIds[0];
    if (id === undefined) return {};
    return this.ask({
      subtype: 'hook_callback',
      callback_id: id,
      input: { hook_event_name: event, ...input },
      tool_use_id: toolUseId,
    });
  }

  /** Sends a request and waits for its answer, which is nothing if the input closes first. */
  async ask(request: Row): Promise<Row | undefined> {
    const id = randomUUID();
    console.log(JSON.stringify({ type: 'control_request', request_id: id, request }));
    for (let message = await this.receive(); message; message = await this.receive()) {
      const answer = message.response as { request_id: string; response?: Row } | undefined;
      if (answer?.request_id === id) return answer.response ?? {};
    }
    return undefined;
  }

  private async receive(): Promise<Row | undefined> {
    const line = await this.lines?.next();
    if (!line || line.done) return undefined;
    const [message = {}] = parseRows(line.value);
    if (message.type === 'user') this.prompts.push(String(blocksOf(message)[0]?.text));
    if (message.type === 'control_request') {
      this.hooks = (message.request as { hooks?: Hooks }).hooks ?? this.hooks;
      const response = { subtype: 'success', request_id: message.request_id, response: {} };
      console.log(JSON.stringify({ type: 'control_response', response }));
    }
    return message;
  }
}
