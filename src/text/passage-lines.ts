import { format } from 'date-fns/format';
import { beside, codeLines, diffStyle, markdownLines } from './markdown.ts';
import type { Passage } from './passage.ts';
import { safeLine, safeText } from './safe.ts';
import type { Line, Style } from './span.ts';
import { grouped } from './units.ts';
import { clip, lineWidth } from './width.ts';
import { wrap } from './wrap.ts';

/** Prose is hard to follow on longer lines. Tool calls use the whole width. */
const WIDEST_PROSE = 110;
const RAIL: Line = [{ text: '│ ', dim: true }];

export interface PassageOptions {
  cells: number;
  /** A `fold` shows what is under it. */
  open: boolean;
  /** A `turn`'s number, once it is known. */
  turn: number | null;
}

/** A passage as safe lines no wider than `cells`. */
export function passageLines(passage: Passage, options: PassageOptions): Line[] {
  const lines = body(passage, options);
  return passage.spaced ? [[], ...lines] : lines;
}

function body(passage: Passage, { cells, open, turn }: PassageOptions): Line[] {
  const text = safeText(passage.text);
  const measure = Math.min(cells, WIDEST_PROSE);
  const prose = (mark: string, style: Style): Line[] =>
    beside([{ ...style, text: mark }], [{ text: ' '.repeat(mark.length) }], measure, (room) => wrap([{ ...style, text }], room));
  const detail = (styleOf: (line: string) => Style): Line[] =>
    beside(RAIL, RAIL, cells, (room) => codeLines(text, room, styleOf));

  switch (passage.look) {
    case 'turn':
      return [turnLine(turn, passage.at, cells)];
    case 'fold':
      return [foldLine(passage, open, cells)];
    case 'reply':
      return markdownLines(text, measure);
    case 'prompt':
      return prose('', { bold: true });
    case 'aside':
      return prose('> ', { bold: true });
    case 'error':
      return prose('! ', { colour: 'red' });
    case 'notice':
      return prose('· ', { colour: 'yellow' });
    case 'thinking':
      return beside(RAIL, RAIL, measure, (room) => wrap([{ text, dim: true, italic: true }], room));
    case 'diff':
      return detail(diffStyle);
    case 'input':
      return detail(() => ({}));
    case 'failure':
      return detail(() => ({ colour: 'red' }));
    default:
      return detail(() => ({ dim: true }));
  }
}

function turnLine(turn: number | null, at: number | null | undefined, cells: number): Line {
  const who: Line = [
    { text: 'you', bold: true, colour: 'green' },
    { text: turn === null ? ' ' : ` · turn ${grouped(turn)} `, colour: 'green' },
  ];
  const when = at ? ` ${format(at, 'd MMM yyyy HH:mm')}` : '';
  return clip([...who, { text: `${'─'.repeat(Math.max(0, cells - lineWidth(who) - when.length))}${when}`, dim: true }], cells);
}

function foldLine({ text, label }: Passage, open: boolean, cells: number): Line {
  const outcome = label?.outcome.length ? [{ text: ' · ', dim: true }, ...label.outcome] : [];
  const head = [{ text: open ? '▾ ' : '▸ ', dim: true }, ...(label?.name ?? []), { text: ` ${safeLine(text)}`, dim: true }];
  return clip([...clip(head, cells - lineWidth(outcome)), ...outcome], cells);
}
