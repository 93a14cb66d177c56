import { createInterface } from 'node:readline';
import type { Row } from '../row-log.ts';
import { blocksOf } from '../transcript.ts';
import type { Conversation } from './conversation.ts';
import { reach } from './script.ts';

const RECAP_LINES = 6;

/** `claude` in a terminal. Returns the exit code. */
export async function runInteractive(conversation: Conversation): Promise<number> {
  const { launch, settings } = conversation;
  const input = createInterface({ input: process.stdin, output: process.stdout, prompt: '\n> ' });
  const lines = input[Symbol.asyncIterator]();
  let isOpen = true;
  input.on('close', () => {
    isOpen = false;
  });
  try {
    introduce(conversation);
    if (conversation.continues) {
      console.log();
      show('Continuing', settings.resumePrompt);
      await turn(conversation, settings.resumePrompt, 'continuation');
    }
    if (launch.prompt !== undefined) {
      console.log();
      show('Prompt', launch.prompt);
      await turn(conversation, launch.prompt, 'prompt');
    }
    for (;;) {
      if (isOpen) input.prompt();
      const { value = '/exit' } = await lines.next();
      const line = value.trim();
      const exit = /^\/?(?:exit|quit)(?: (\d+))?$/.exec(line);
      if (exit) return Number(exit[1] ?? 0);
      if (line) await turn(conversation, line, 'prompt');
    }
  } finally {
    input.close();
    console.log();
  }
}

function introduce({ id, rows, pending }: Conversation): void {
  console.log("This is the demo's stand-in for Claude Code.\nIt has no model and runs nothing. Type /exit to leave.\n");
  const newest = (key: string): unknown => rows.findLast((row) => key in row)?.[key];
  show('Title', newest('customTitle') || newest('aiTitle'));
  show('Session', id);
  show('Folder', process.cwd());
  console.log();
  const [asked, answered] = [(row: Row) => row.type === 'user' && !row.isMeta, (row: Row) => row.type === 'assistant'].map(
    (isWanted) => rows.findLastIndex((row) => isWanted(row) && textIn(row) !== undefined),
  ) as [number, number];
  show('You', textIn(rows[asked]), RECAP_LINES);
  if (answered > asked) show('Claude', textIn(rows[answered]), RECAP_LINES);
  if (pending) show('Deferred', `${pending.name}; a prompt typed now would abandon it`);
}

async function turn(conversation: Conversation, prompt: string, kind: 'prompt' | 'continuation'): Promise<void> {
  conversation.write((t) => t[kind](prompt));
  const { error, reply = `The stand-in heard: ${prompt}` } = await reach('model');
  conversation.write((t) => (error ? t.apiError(error) : t.reply(reply)));
  show('Claude', error ?? reply);
}

function textIn(row: Row = {}): unknown {
  return blocksOf(row).find((block) => block.type === 'text')?.text;
}

function show(label: string, value: unknown, limit = Number.POSITIVE_INFINITY): void {
  if (!value) return;
  const lines = String(value)
    .split('\n')
    .map((line) => line.replace(/\p{Cc}/gu, ' '));
  const shown = lines.length > limit ? [...lines.slice(0, limit), '…'] : lines;
  console.log(label.padEnd(12) + shown.join(`\n${' '.repeat(12)}`));
}
