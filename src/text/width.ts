import stringWidth from 'string-width';
import { Segmenter } from './segmenter.ts';
import type { Line } from './span.ts';

/** Characters that every terminal gives one cell, including the few symbols that reprise draws. */
const NARROW = /^[ -~\u00a1-\u00ac\u00ae-\u017f·…–—‘’“”•←↑→↓\u2500-\u259f]*$/;
/** Kana and kanji, which take two cells and need no slower look. */
const WIDE = /[\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff]/g;
/** What is not ASCII, with the character before it, which an accent or a keycap may join. */
const BEYOND_ASCII = /[ -~]?[^ -~]+/g;

const segmenter = new Segmenter();

/** The cells that safe text takes in a terminal. */
export function width(text: string): number {
  if (NARROW.test(text)) return text.length;
  const spread = text.replace(WIDE, '  ');
  let cells = spread.length;
  for (const [run] of spread.matchAll(BEYOND_ASCII)) if (!NARROW.test(run)) cells += stringWidth(run) - run.length;
  return cells;
}

export function lineWidth(line: Line): number {
  return line.reduce((sum, { text }) => sum + width(text), 0);
}

export function graphemes(text: string): string[] {
  if (NARROW.test(text)) return text.split('');
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The longest start of a text that fits, cut between graphemes. */
export function take(text: string, cells: number): string {
  const start = text.slice(0, Math.max(0, cells));
  if (NARROW.test(text.slice(0, cells + 1))) return start;
  let [taken, used] = ['', 0];
  // No grapheme worth showing is longer than 16 code units a cell.
  for (const grapheme of graphemes(text.slice(0, 16 * (cells + 1)))) {
    used += width(grapheme);
    if (used > cells) break;
    taken += grapheme;
  }
  return taken;
}

/** A line no wider than `cells`, ending in an ellipsis if it was cut. */
export function clip(line: Line, cells: number): Line {
  // Measuring a long line would take longer than cutting it.
  if (line.reduce((length, { text }) => length + text.length, 0) <= cells && lineWidth(line) <= cells) return line;
  const kept = takeSpans(line, cells);
  if (kept.every(({ text }, index) => text === line[index]?.text) && kept.length === line.length) return line;
  const shorter = takeSpans(line, cells - 1);
  return cells > 0 ? [...shorter, { ...shorter.at(-1), text: '…' }] : [];
}

/** A line of exactly `cells`. */
export function fill(line: Line, cells: number, align: 'left' | 'right' = 'left'): Line {
  const clipped = clip(line, cells);
  const gap = { text: ' '.repeat(Math.max(0, cells - lineWidth(clipped))) };
  return align === 'left' ? [...clipped, gap] : [gap, ...clipped];
}

/** What is left of a line after its first cells. Half a wide character becomes a space. */
export function drop(line: Line, cells: number): Line {
  let owed = cells;
  return line.map((span) => {
    const gone = owed > 0 ? take(span.text, owed) : '';
    const rest = span.text.slice(gone.length);
    owed -= width(gone);
    if (owed <= 0 || !rest) return { ...span, text: rest };
    owed = 0;
    return { ...span, text: ` ${rest.slice(take(rest, 2).length)}` };
  });
}

/** The start of a line that fits, with no ellipsis. */
export function takeSpans(line: Line, cells: number): Line {
  const kept: Line = [];
  let room = cells;
  for (const span of line) {
    const text = take(span.text, room);
    kept.push({ ...span, text });
    if (text !== span.text) break;
    room -= width(text);
  }
  return kept;
}
