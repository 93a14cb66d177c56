import type { Size, State } from './state.ts';

const SIDE_BY_SIDE = 100;
/** The header, the query and the rule under them. */
export const HEAD_ROWS = 3;

/** The room for the list and for the preview, which is beside it or under it. */
export function listLayout({ size: { columns, rows }, linear }: State): { list: Size; preview: Size; beside: boolean } {
  const body = Math.max(1, rows - HEAD_ROWS - 1);
  if (columns >= SIDE_BY_SIDE && !linear) {
    const preview = Math.min(80, Math.floor(columns * 0.37));
    return { list: { columns: columns - preview - 4, rows: body }, preview: { columns: preview, rows: body }, beside: true };
  }
  const preview = body < 8 ? 0 : Math.min(14, Math.floor(body * 0.4));
  const list = { columns: columns - 1, rows: body - (preview && preview + 1) };
  return { list, preview: { columns: columns - 3, rows: preview }, beside: false };
}

/** The cells for text inside a dialog's border. */
export function dialogCells({ columns }: Size, wide = false): number {
  return Math.max(4, Math.min(wide ? 116 : 76, columns - 4));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** The first visible row, moved as little as it takes to show the rows from `first` to `last`. */
export function scrolled(top: number, [first, last]: [number, number], room: number, total: number): number {
  return clamp(Math.min(first, Math.max(top, last - room + 1)), 0, total - room);
}

/** How far a key moves, in rows. */
export function distance(command: string | undefined, page: number): number | undefined {
  return { up: -1, down: 1, pageUp: -page, pageDown: page }[command ?? ''];
}
