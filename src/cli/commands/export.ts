import { type Command, Option } from 'commander';
import { eachPaced } from '../../catalog/pace.ts';
import { Conversation } from '../../claude/transcript/conversation.ts';
import type { Message } from '../../session/message.ts';
import type { Session } from '../../session/session.ts';
import { MarkdownExport } from '../../text/export.ts';
import { safeJson } from '../../text/safe.ts';
import { SESSION_HELP, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { withByteProgress } from '../progress.ts';
import { isoTime, sessionJson } from '../session-json.ts';

const FORMATS = { md: markdown, json };

export function define(command: Command, invocation: Invocation): void {
  command
    .argument('<session>', SESSION_HELP)
    .addOption(new Option('--format <format>', 'Markdown or JSON').choices(Object.keys(FORMATS)).default('md'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .action(async (text: string, { format }: { format: keyof typeof FORMATS }) => {
      const session = await invocation.likeliest(text, { json: format === 'json' });
      if (session) await exportSession(session, format);
    });
  withExamples(command, {
    'reprise export auth-refactor > auth.md': 'the conversation as Markdown',
    'reprise export auth-refactor --format json | jq -r \'.messages[] | select(.kind == "prompt").text\'': 'every prompt',
  });
}

async function exportSession(session: Session, format: keyof typeof FORMATS): Promise<void> {
  const conversation = new Conversation(session.path);
  try {
    await withByteProgress('Reading', (update) =>
      eachPaced(conversation.outline(), () => update(conversation.bytesOutlined, conversation.size)),
    );
    for (const text of FORMATS[format](session, conversation)) {
      // Waiting for each write keeps memory flat behind a slow pipe, and a closed one ends the export.
      if (await new Promise((settle) => process.stdout.write(text, settle))) return;
    }
  } finally {
    conversation.close();
  }
}

function* markdown(session: Session, conversation: Conversation): Generator<string> {
  const writer = new MarkdownExport();
  yield writer.head(session);
  yield* pageByPage(conversation, (message, turn) => writer.message(message, turn));
}

function* json(session: Session, conversation: Conversation): Generator<string> {
  let written = 0;
  yield `${safeJson({ ...sessionJson(session), turns: conversation.turns }).slice(0, -1)},"messages":[`;
  yield* pageByPage(
    conversation,
    (message, turn) => `${written++ > 0 ? ',' : ''}\n${safeJson({ turn, ...message, at: isoTime(message.at) })}`,
  );
  yield '\n]}\n';
}

function* pageByPage(conversation: Conversation, format: (message: Message, turn: number) => string): Generator<string> {
  let turn = 0;
  for (const page of conversation.pages.toReversed()) {
    yield conversation
      .read(page)
      .map((message) => format(message, message.kind === 'prompt' ? ++turn : turn))
      .join('');
  }
}
