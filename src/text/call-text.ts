import type { Call } from '../session/message.ts';

/** A call's input for reading, still untrusted: a command as typed, an edit as a diff, anything else key by key. */
export function callText({ input }: Call): { text: string; language: 'sh' | 'diff' | '' } {
  const { command, description, old_string: before, new_string: after } = input;
  const except = (...keys: string[]): string[] =>
    Object.entries(input).flatMap(([key, value]) => (keys.includes(key) || value === false ? [] : member(key, value)));
  if (typeof command === 'string') {
    const notes = [...(typeof description === 'string' ? [description] : []), ...except('command', 'description')];
    return { text: [...notes.map((note) => prefixed('# ', note)), command].join('\n'), language: 'sh' };
  }
  if (typeof before !== 'string' || typeof after !== 'string') return { text: except().join('\n'), language: '' };
  return { text: [...except('old_string', 'new_string'), diff(before, after)].join('\n'), language: 'diff' };
}

function member(key: string, value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  return `${key}:${typeof value === 'string' && text.includes('\n') ? '\n' : ' '}${text}`;
}

/** An edit names one place, so the lines that both sides start and end with are its context. */
function diff(before: string, after: string): string {
  const [old, now] = [before, after].map((text) => (text ? text.split('\n') : [])) as [string[], string[]];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const parts: [string, string[]][] = [
    ['  ', old.slice(0, head)],
    ['- ', old.slice(head, old.length - tail)],
    ['+ ', now.slice(head, now.length - tail)],
    ['  ', old.slice(old.length - tail)],
  ];
  return parts.flatMap(([sign, lines]) => (lines.length > 0 ? prefixed(sign, lines.join('\n')) : [])).join('\n');
}

function prefixed(prefix: string, text: string): string {
  return prefix + text.replaceAll('\n', `\n${prefix}`);
}
