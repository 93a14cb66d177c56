import { type Call, gistOf, type Message, type Result, type Said } from '../session/message.ts';
import { callText } from './call-text.ts';
import { LONGEST_MARKDOWN } from './markdown-lexer.ts';
import { safeLine } from './safe.ts';
import type { Line } from './span.ts';
import { count } from './units.ts';

const PIECE = 2 ** 13;
const LONGEST_GIST = 400;

/** A part of a conversation that is small enough to lay out at once. */
export interface Passage {
  look: Exclude<Said['kind'], 'compaction'> | 'turn' | 'fold' | 'input' | 'diff' | 'result' | 'failure';
  /** Untrusted. */
  text: string;
  /** How many turns start after the one that it is in. */
  laterTurns: number;
  /** A blank line goes before it. */
  spaced?: boolean;
  /** For a `turn`, when it began. */
  at?: number | null;
  /** For a `fold`, what it is and what came of it. */
  label?: { name: Line; outcome: Line };
  /** How many passages back the `fold` that hides it is. */
  under?: number;
}

type Draft = Omit<Passage, 'laterTurns'>;

/** A run of messages as passages, each call with its result. Paths under `cwd` are shortened. */
export function passagesOf(messages: Message[], laterTurns: number, cwd: string | null): Passage[] {
  const results = new Map(messages.flatMap((message) => (message.kind === 'result' ? [[message.id, message]] : [])));
  const called = new Set(messages.flatMap((message) => (message.kind === 'call' ? message.id : [])));
  let later = laterTurns + messages.filter(({ kind }) => kind === 'prompt').length;
  let previous: Passage | undefined;
  return messages.flatMap((message) => {
    if (message.kind === 'prompt') later--;
    if (message.kind === 'result' && called.has(message.id)) return [];
    const drafts = message.kind === 'call' ? ofCall(message, results.get(message.id), cwd) : ofMessage(message);
    const passages = drafts.map((draft) => Object.assign(draft, { laterTurns: later }));
    const [first] = passages;
    // Calls in a row form one group, and output stays with its command.
    if (first) first.spaced = !(first.look === 'fold' && (previous?.look === 'fold' || message.kind === 'output'));
    previous = first;
    return passages;
  });
}

function ofMessage(message: Said | Result): Draft[] {
  const { kind, text, at } = message;
  if (kind === 'prompt') return [{ look: 'turn', text: '', at }, ...pieces('prompt', text)];
  if (kind === 'reply' && text.length <= LONGEST_MARKDOWN) return [{ look: 'reply', text }];
  if (kind === 'thinking') return folded([{ text: 'Thinking', dim: true }], text, [], pieces('thinking', text));
  if (kind === 'compaction') {
    return folded(
      [{ text: 'Compacted', colour: 'magenta' }],
      'from here on, Claude had only a summary',
      [],
      pieces('thinking', text),
    );
  }
  if (kind !== 'result' && kind !== 'output') return pieces(kind, text);
  return folded([{ text: kind === 'result' ? 'Result' : 'Output', dim: true }], text, [], pieces('result', text));
}

function ofCall(call: Call, result: Result | undefined, cwd: string | null): Draft[] {
  const { text, language } = callText(call);
  const gist = gistOf(call);
  const name: Line = [{ text: safeLine(call.tool.slice(0, LONGEST_GIST)), colour: result?.isError ? 'red' : 'blue' }];
  return folded(
    name,
    cwd && gist.startsWith(`${cwd}/`) ? gist.slice(cwd.length + 1) : gist,
    outcomeOf(result, language === 'diff' ? text : undefined),
    [
      ...pieces(language === 'diff' ? 'diff' : 'input', text),
      ...pieces(result?.isError ? 'failure' : 'result', result?.text.trimEnd() ?? ''),
    ],
  );
}

function outcomeOf(result: Result | undefined, diff: string | undefined): Line {
  if (!result) return [{ text: 'no result', colour: 'yellow' }];
  if (result.isError) return [{ text: 'failed', colour: 'red' }];
  if (diff === undefined) {
    const lines = occurrences(result.text.trim(), '\n') + 1;
    return lines > 1 ? [{ text: count(lines, 'line'), dim: true }] : [];
  }
  return [
    { text: `+${occurrences(diff, '\n+ ')} `, colour: 'green' },
    { text: `-${occurrences(diff, '\n- ')}`, colour: 'red' },
  ];
}

function folded(name: Line, gist: string, outcome: Line, details: Draft[]): Draft[] {
  const fold: Draft = { look: 'fold', text: gist.slice(0, LONGEST_GIST), label: { name, outcome } };
  return [fold, ...details.map((detail, index) => ({ ...detail, under: index + 1 }))];
}

/** Long text is cut at a line break, or failing that at a space, or at least between characters. */
function pieces(look: Passage['look'], text: string): Draft[] {
  const drafts: Draft[] = [];
  for (let from = 0; from < text.length; ) {
    const piece = text.slice(from, from + PIECE);
    const gap =
      from + PIECE >= text.length ? PIECE : ['\n', ' '].map((mark) => piece.lastIndexOf(mark)).find((at) => at > PIECE / 2);
    const kept = gap ? piece.slice(0, gap) : piece.replace(/[\ud800-\udbff]$/, '');
    drafts.push({ look, text: kept });
    from += kept.length + (gap ? 1 : 0);
  }
  return drafts;
}

function occurrences(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found++;
  return found;
}
