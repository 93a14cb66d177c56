import { safeLine, safeText } from '../../text/safe.ts';
import { graphemes, take, width } from '../../text/width.ts';
import { type Command, commandFor } from '../bindings.ts';
import type { Key } from '../keys.ts';

/** No grapheme worth typing is longer, and segmenting a whole text on every key would be slow. */
const LONGEST_GRAPHEME = 64;

/** Text being edited, and the cursor's index in it. */
export interface Field {
  text: string;
  at: number;
}

const MOVES = {
  left: ({ text, at }) => at - (graphemes(text.slice(Math.max(0, at - LONGEST_GRAPHEME), at)).at(-1)?.length ?? 0),
  right: ({ text, at }) => at + (graphemes(text.slice(at, at + LONGEST_GRAPHEME))[0]?.length ?? 0),
  wordLeft: ({ text, at }) => {
    let start = text.slice(0, at).trimEnd().length;
    while (start > 0 && /\S/.test(text.charAt(start - 1))) start--;
    return start;
  },
  wordRight: ({ text, at }) => at + (/^\s*\S*/.exec(text.slice(at))?.[0].length ?? 0),
  start: ({ text, at }) => text.slice(0, at).lastIndexOf('\n') + 1,
  end: ({ text, at }) => `${text}\n`.indexOf('\n', at),
} satisfies Partial<Record<Command<'field'>, (field: Field) => number>>;

const DELETIONS = { backspace: MOVES.left, delete: MOVES.right, deleteWord: MOVES.wordLeft, deleteRest: MOVES.end };

export function fieldOf(text: string, multiline = false): Field {
  return insert({ text: '', at: 0 }, text, multiline);
}

export function insert({ text, at }: Field, addition: string, multiline = false): Field {
  const safe = multiline ? safeText(addition) : safeLine(addition);
  return { text: text.slice(0, at) + safe + text.slice(at), at: at + safe.length };
}

/** The field after a key; the same object if the key means nothing to a field. */
export function edit(field: Field, key: Key, multiline = false): Field {
  if (key.text !== undefined) return insert(field, key.text, multiline);
  const command = commandFor('field', key.name);
  if (!command) return field;
  if (command === 'deleteLine') return remove(field, MOVES.start(field) - (lineIsEmpty(field) ? 1 : 0), MOVES.end(field));
  if (command in MOVES) return { ...field, at: MOVES[command as keyof typeof MOVES](field) };
  const to = DELETIONS[command as keyof typeof DELETIONS](field);
  return remove(field, Math.min(field.at, to), Math.max(field.at, to));
}

/** The text as rows of at most `cells`, with the cursor's place among them. A row keeps the space that it ends in. */
export function layOut({ text, at }: Field, cells: number): { rows: { start: number; text: string }[]; x: number; y: number } {
  const rows: { start: number; text: string }[] = [];
  let start = 0;
  for (let rest of text.replaceAll('\t', ' ').split('\n')) {
    do {
      const fitting = take(rest, Math.max(2, cells)) || rest;
      const row = fitting === rest ? rest : fitting.slice(0, fitting.lastIndexOf(' ') + 1) || fitting;
      rows.push({ start, text: row });
      [start, rest] = [start + row.length, rest.slice(row.length)];
    } while (rest);
    start++;
  }
  const y = rows.findLastIndex((row) => row.start <= at);
  return { rows, x: width(rows[y]?.text.slice(0, at - rows[y].start) ?? ''), y };
}

/** Moves the cursor up or down, staying in its column. */
export function moveByRows(field: Field, by: number, cells: number): Field {
  const { rows, x, y } = layOut(field, cells);
  const [row, next] = [rows[y + by], rows[y + by + 1]];
  if (!row) return { ...field, at: by < 0 ? 0 : field.text.length };
  const at = row.start + take(row.text, x).length;
  return { ...field, at: at === next?.start ? MOVES.left({ ...field, at }) : at };
}

function lineIsEmpty(field: Field): boolean {
  return field.at > 0 && MOVES.start(field) === MOVES.end(field);
}

function remove({ text }: Field, from: number, to: number): Field {
  return { text: text.slice(0, from) + text.slice(to), at: from };
}
