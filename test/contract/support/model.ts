import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type Block, type Message, sendError, sendMessage, textOf } from './messages.ts';

export type Call = { name: string; input: object };

/** One reply of the model. It is used once, by the first request whose newest text contains `when`. */
export type Step = {
  when?: string;
  text?: string;
  calls?: Call[] | ((told: Told) => Call[]);
  tokens?: number;
  error?: number;
  hang?: boolean;
};

/** What the model was told in one request: `text` is the whole conversation, `latest` what followed its last reply. */
export type Told = { text: string; latest: string; messages: Message[]; tools: string[] };

type Body = { model: string; stream?: boolean; messages: Message[]; tools?: { name: string }[] };

/** A scripted Messages API on loopback. It is also the proxy, and as one refuses everything. */
export class Model {
  told: Told[] = [];
  /** The outside addresses that were asked for through the proxy. */
  readonly refused: string[] = [];
  #steps: Step[] = [];
  readonly #server = createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));

  static async start() {
    const model = new Model();
    model.#server.on('connect', (request, socket) => {
      model.refused.push(request.url ?? '');
      socket.on('error', () => socket.destroy()).end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    await once(model.#server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Queues replies. With none left, the model says "Done.". */
  script(...steps: Step[]) {
    this.#steps.push(...steps);
  }

  /** Forgets the requests so far and any unused reply. */
  reset() {
    this.told = [];
    this.#steps = [];
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    const target = request.url ?? '';
    if (!target.startsWith('/')) {
      this.refused.push(target);
      return sendError(response, 403);
    }
    if (target.split('?')[0] !== '/v1/messages') return sendError(response, 404);

    const body = (await json(request)) as Body;
    const told = toldBy(body);
    // Requests without tools are Claude Code's own errands, such as naming the session.
    const step = told.tools.length > 0 ? this.#take(told) : { text: '{"title":"Generated title"}' };
    if (step.hang) return;
    if (step.error) return sendError(response, step.error);
    sendMessage(response, body, contentOf(step, told), step.tokens ?? 50);
  }

  #take(told: Told): Step {
    this.told.push(told);
    const step = this.#steps.find(({ when = '' }) => told.latest.includes(when));
    if (step) this.#steps.splice(this.#steps.indexOf(step), 1);
    return step ?? {};
  }
}

function toldBy({ messages, tools = [] }: Body): Told {
  const latest = textOf(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1));
  return { text: textOf(messages), latest, messages, tools: tools.map(({ name }) => name) };
}

function contentOf({ text, calls = [] }: Step, told: Told): Block[] {
  const made = Array.isArray(calls) ? calls : calls(told);
  const uses = made.map((call) => ({ type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, ...call }));
  return text === undefined && uses.length > 0 ? uses : [{ type: 'text', text: text ?? 'Done.' }, ...uses];
}
