import type { Line } from '../../text/span.ts';
import { commandFor } from '../bindings.ts';
import type { Key } from '../keys.ts';
import type { Outcome } from './dialog.ts';
import { clamp, distance, HEAD_ROWS, scrolled } from './layout.ts';
import { toggled } from './list.ts';
import type { Size } from './state.ts';

export interface TableRow {
  /** What the row stands for. A heading stands for all the rows under it. */
  ids: string[];
  heading?: boolean;
  left: Line;
  right: Line;
}

/** A whole screen of rows that can be ticked. */
export interface TableMode {
  kind: 'table';
  screen: 'trash' | 'clean';
  /** The header, which may count what is ticked. */
  summary(ticked: ReadonlySet<string>): string;
  explanation: string;
  rows: TableRow[];
  at: number;
  top: number;
  ticked: ReadonlySet<string>;
}

export function tableRoom({ rows }: Size): number {
  return Math.max(1, rows - HEAD_ROWS - 1);
}

export function pressInTable(mode: TableMode, { name }: Key, size: Size): Outcome<TableMode> {
  const { rows, at, ticked } = mode;
  const moved = (by: number): TableMode => {
    const to = clamp(at + by, 0, rows.length - 1);
    return { ...mode, at: to, top: scrolled(mode.top, [to, to], tableRoom(size), rows.length) };
  };
  const by = distance(commandFor('everywhere', name), tableRoom(size));
  if (by) return { mode: moved(by) };
  const command = commandFor(mode.screen, name);
  if (command === 'tick') return { mode: { ...moved(rows[at]?.heading ? 0 : 1), ticked: toggled(ticked, rows[at]?.ids ?? []) } };
  if (command !== 'tickAll') return { mode, command };
  const everything = rows.flatMap(({ ids }) => ids);
  return { mode: { ...mode, ticked: toggled(ticked, everything) } };
}
