import type { PendingCall } from '../session/facts.ts';
import { type Question, questionsOf } from '../session/questions.ts';
import type { Session } from '../session/session.ts';
import { visibleText } from './safe.ts';
import type { Line, Style } from './span.ts';
import { duration, elapsed } from './units.ts';

type Call = Pick<PendingCall, 'tool' | 'input'>;
type Fields = Record<string, unknown>;

const HEADLINE_FIELDS = ['command', 'file_path', 'url', 'plan', 'title', 'description', 'prompt'];
const LONGEST_HEADLINE = 300;

/** Everything that a person needs to decide on a session's pending call. */
export function cardLines({ pending, unavailable, cwd, expiresAt }: Session, now: number): Line[] {
  if (!pending) return [];
  const sweep =
    expiresAt !== null && (expiresAt > now ? `may delete it in ${duration(expiresAt - now)}` : 'may delete it at any time');
  const facts: [string, string | null | undefined, Style?][] = [
    ['Tool', pending.tool, { bold: true }],
    ['Call', pending.id],
    ['Reason', pending.reason],
    ['Folder', cwd],
    ['Waiting', pending.since === null ? null : elapsed(now - pending.since)],
    ['Sweep', sweep || 'pinned, so it is kept'],
    ['Missing', unavailable?.reason, { colour: 'red' }],
    ['Looked in', unavailable?.searched.join(', ')],
  ];
  const head = facts.flatMap(([label, value, style]): Line[] =>
    value
      ? [
          [
            { text: label.padEnd(10), dim: true },
            { text: oneLine(value), ...style },
          ],
        ]
      : [],
  );
  return [...head, [], ...callLines(pending)];
}

/** A call's whole input, in which nothing can hide. Lines may be long: wrap them, never cut them. */
export function callLines(call: Call): Line[] {
  const { input } = call;
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return block(JSON.stringify(input ?? null, null, 2));
  const { lines, rest } = mainPart(call, input as Fields);
  return [...lines, ...Object.entries(rest).flatMap(([name, value]) => fieldLines(name, value))];
}

/** `Bash: npm run deploy` */
export function callHeadline(call: Call): string {
  const fields = Object(call.input) as Fields;
  const gist = questionsOf(call)[0]?.question ?? HEADLINE_FIELDS.map((name) => fields[name]).find(isText);
  const shown = gist && gist.length > LONGEST_HEADLINE ? `${gist.slice(0, LONGEST_HEADLINE)}…` : gist;
  return oneLine(shown ? `${call.tool}: ${shown}` : call.tool);
}

/** The part of the input that has a form of its own, and the fields that it leaves over. */
function mainPart(call: Call, fields: Fields): { lines: Line[]; rest: Fields } {
  const without = (...names: string[]): Fields =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
  const { command, plan, file_path: path, content, old_string: before, new_string: after } = fields;
  const questions = questionsOf(call);
  if (questions.length > 0) return { lines: questions.flatMap(questionLines).slice(1), rest: without('questions') };
  if (call.tool === 'Bash' && isText(command))
    return { lines: block(command, { bold: true }, '$ ', '> '), rest: without('command') };
  if (call.tool === 'ExitPlanMode' && isText(plan)) return { lines: block(plan), rest: without('plan') };
  if (!isText(path)) return { lines: [], rest: fields };
  const file: Line = [{ text: oneLine(path), bold: true }];
  if (call.tool === 'Write' && isText(content))
    return { lines: [file, ...diffLines('', content)], rest: without('file_path', 'content') };
  if (call.tool === 'Edit' && isText(before) && isText(after))
    return { lines: [file, ...diffLines(before, after)], rest: without('file_path', 'old_string', 'new_string') };
  return { lines: [file], rest: without('file_path') };
}

/** An edit is one replacement, so what its two texts share at either end is the context. */
function diffLines(before: string, after: string): Line[] {
  const [old, fresh] = [before, after].map((text) => (text ? text.split('\n') : [])) as [string[], string[]];
  const most = Math.min(old.length, fresh.length);
  let [head, foot] = [0, 0];
  while (head < most && old[head] === fresh[head]) head++;
  while (head + foot < most && old.at(-1 - foot) === fresh.at(-1 - foot)) foot++;
  const marked = (lines: string[], mark: string, style: Style): Line[] => lines.flatMap((line) => block(line, style, mark));
  return [
    ...marked(old.slice(0, head), '  ', {}),
    ...marked(old.slice(head, old.length - foot), '- ', { colour: 'red' }),
    ...marked(fresh.slice(head, fresh.length - foot), '+ ', { colour: 'green' }),
    ...marked(old.slice(old.length - foot), '  ', {}),
  ];
}

function questionLines({ question, multiSelect, options }: Question): Line[] {
  return [
    [],
    [{ text: oneLine(question), bold: true }, ...(multiSelect ? [{ text: ' (one or more)', dim: true }] : [])],
    ...options.map(({ label, description }) => [
      { text: `  • ${oneLine(label)}` },
      { text: description && `  ${oneLine(description)}`, dim: true },
    ]),
  ];
}

function fieldLines(name: string, value: unknown): Line[] {
  const text = isText(value) ? value : JSON.stringify(value, null, 2);
  const label = { text: `${oneLine(name)}: `, dim: true };
  return text.includes('\n') ? [[label], ...block(text, {}, '  ')] : [[label, { text: visibleText(text) }]];
}

function block(text: string, style: Style = {}, first = '', later = first): Line[] {
  return visibleText(text)
    .split('\n')
    .map((line, index) => [{ text: (index === 0 ? first : later) + line, ...style }]);
}

function oneLine(text: string): string {
  return visibleText(text).replaceAll('\n', '\\n');
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}
