import fc from 'fast-check';
import type { Transcript } from '../../src/demo/transcript.ts';

/** Text that looks like the rows around it, as a conversation about transcripts does. */
const text = fc.oneof(
  fc.constantFrom(
    'alpha',
    'beta gamma',
    '請求書',
    '"type":"custom-title"',
    '{"type":"tool_result"}',
    'text',
    'Edit',
    '\\',
    '\ud83d',
  ),
  fc.string({ unit: 'binary', maxLength: 12 }),
);

type Step = (transcript: Transcript, text: string) => unknown;

const STEPS: Record<string, Step> = {
  prompt: (t, text) => t.prompt(text),
  blocks: (t, text) => t.prompt([{ type: 'text', text }]),
  reply: (t, text) => t.reply(text),
  say: (t, text) => t.say(text),
  think: (t, text) => t.assistant({ type: 'thinking', thinking: text, signature: 'x' }, { stop_reason: null }),
  run: (t, text) => t.call('Bash', { command: text }),
  edit: (t, text) => t.call('Edit', { file_path: `/src/${text}` }),
  result: (t, text) => t.calls.length > 0 && t.result(text),
  started: (t) => t.calls.length > 0 && t.started(),
  defer: (t, text) => t.defer('Bash', { command: text }, text),
  error: (t, text) => t.apiError(text),
  cancel: (t) => t.cancel(),
  maxTurns: (t) => t.maxTurns(),
  continuation: (t, text) => t.continuation(text),
  command: (t, text) => t.command('/fix', text),
  compact: (t, text) => t.compact(text),
  queued: (t, text) => t.attachment({ type: 'queued_command', prompt: text, commandMode: 'prompt' }),
  reminder: (t, text) => t.attachment({ type: 'task_reminder', content: text }),
  sidechain: (t, text) => t.link({ isSidechain: true, type: 'user', message: { role: 'user', content: text } }),
  name: (t, text) => t.name(text),
  title: (t, text) => t.aiTitle(text),
  link: (t) => t.prLink('https://example.com/o/r/pull/7'),
  mode: (t) => t.permissionMode('plan'),
  move: (t, text) => t.set({ cwd: `/src/${text}`, gitBranch: text }),
  blob: (t, text) => t.row({ type: 'api-request-blob', message: { role: 'user', content: text } }),
  unknown: (t, text) => t.row({ type: 'from-the-future', nested: { type: 'custom-title', customTitle: text } }),
  exit: (t) => t.exit(),
};

/** Any run of rows, as names of steps so that a failure can be read. */
export const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS)), text), { maxLength: 25, size: 'max' });

export function perform(transcript: Transcript, run: [string, string][]) {
  for (const [name, text] of run) STEPS[name]?.(transcript, text);
  return transcript;
}
