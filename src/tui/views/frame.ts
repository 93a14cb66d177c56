import { dottedLines } from '../../text/dotted.ts';
import { safeText } from '../../text/safe.ts';
import type { Colour, Line } from '../../text/span.ts';
import { clip, drop, fill, lineWidth, width } from '../../text/width.ts';
import { wrap } from '../../text/wrap.ts';
import type { Field } from '../state/field.ts';
import type { Notice, State } from '../state/state.ts';

const NOTICE_ROWS = 5;
const TONES: Record<Notice['tone'], Colour> = { done: 'green', busy: 'cyan', problem: 'yellow' };

/** A whole screen, and where the terminal's cursor stands on it. */
export interface Frame {
  lines: Line[];
  cursor?: { x: number; y: number } | undefined;
}

export const PROMPT_SIGN = { text: '> ', colour: 'cyan', bold: true } as const;

/** Fits lines to the screen, with any notice and the footer at the bottom. */
export function framed({ size, notice }: State, { lines, cursor }: Frame, footer?: Line): Frame {
  const said = notice ? wrap([{ text: safeText(notice.text), colour: TONES[notice.tone] }], size.columns - 2) : [];
  const bottom = [...said.slice(0, NOTICE_ROWS).map(indented), ...(footer ? [footer] : [])];
  const all = [...padded(lines, size.rows - bottom.length), ...bottom].slice(0, size.rows);
  return { lines: all.map((line) => clip(line, size.columns)), cursor: cursor && cursor.y < all.length ? cursor : undefined };
}

/** The title bar of a screen. */
export function titleBar(title: string, left: Line, right: Line, columns: number): Line {
  return spread([{ text: ` ${title}`, colour: 'cyan', bold: true }, { text: '   ' }, ...left], right, columns - 1);
}

/** One part at each end of a line. The left one gives way. */
export function spread(left: Line, right: Line, cells: number): Line {
  const taken = lineWidth(right);
  return taken === 0 ? clip(left, cells) : [...fill(left, cells - taken - 2), { text: '  ' }, ...right];
}

/** Parts with a dot between them. From the first that does not fit, they are left out. */
export function dotted(parts: (Line | false)[], cells: number): Line {
  const present = parts.filter((part) => part !== false);
  return dottedLines(present, cells)[0] ?? [];
}

export function rule(cells: number): Line {
  return [{ text: '─'.repeat(Math.max(0, cells)), dim: true }];
}

export function indented(line: Line): Line {
  return [{ text: ' ' }, ...line];
}

export function padded(lines: Line[], rows: number): Line[] {
  return Array.from({ length: Math.max(0, rows) }, (_, index) => lines[index] ?? []);
}

/** A one-line field, scrolled so that the cursor is within `cells`. */
export function fieldLine({ text, at }: Field, placeholder: string, cells: number): { line: Line; x: number } {
  const x = width(text.slice(0, at));
  const hidden = Math.max(0, x - cells + 1);
  return { line: text ? drop([{ text }], hidden) : [{ text: placeholder, dim: true }], x: x - hidden };
}
