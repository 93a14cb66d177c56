import { safeLine } from '../../text/safe.ts';
import { type Line, paint } from '../../text/span.ts';
import { clip, drop, fill, lineWidth, takeSpans } from '../../text/width.ts';
import type { State } from '../state/state.ts';
import { type Frame, framed, rule } from './frame.ts';
import { listView } from './list.ts';

/** With less beside a box, the list around it would be only noise. */
const LEAST_MARGIN = 6;

export interface Popup extends Frame {
  title: string;
  cells: number;
  /** Set into the bottom border. */
  note?: string | undefined;
}

/** A box in the middle of the dimmed list. */
export function popupView(state: State, { title, cells, lines, cursor, note }: Popup): Frame {
  const edge = { text: '│', dim: true };
  const box = [
    border('╭', [{ text: safeLine(title), colour: 'cyan', bold: true }], '╮', cells),
    ...lines.map((line) => [edge, { text: ' ' }, ...fill(line, cells), { text: ' ' }, edge]),
    border('╰', note ? [{ text: note, colour: 'yellow' }] : [], '╯', cells),
  ];
  if (state.linear) return framed(state, { lines: box });
  const left = Math.max(0, (state.size.columns - cells - 4) >> 1);
  const top = Math.max(0, Math.floor((state.size.rows - box.length) * 0.4));
  const screen = listView({ ...state, notice: undefined }).lines.map((line, y): Line => {
    // The list's footer would name keys that do nothing here.
    const shown = left < LEAST_MARGIN ? y === 0 : y < state.size.rows - 1;
    const dimmed = shown ? [{ text: paint(line, 'none'), dim: true }] : [];
    const row = box[y - top];
    if (!row) return dimmed;
    if (left < LEAST_MARGIN) return [{ text: ' '.repeat(left) }, ...row];
    return [...fill(takeSpans(dimmed, left - 1), left), ...row, { text: ' ' }, ...drop(dimmed, left + cells + 5)];
  });
  return framed(state, { lines: screen, cursor: cursor && { x: left + 2 + cursor.x, y: top + 1 + cursor.y } });
}

function border(start: string, label: Line, end: string, cells: number): Line {
  const words = label.length > 0 ? [{ text: ' ' }, ...clip(label, cells - 2), { text: ' ' }] : [];
  return [{ text: `${start}─`, dim: true }, ...words, ...rule(cells + 1 - lineWidth(words)), { text: end, dim: true }];
}
