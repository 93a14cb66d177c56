import type { Tokens } from 'marked';
import { inlineSpans } from './markdown-inline.ts';
import type { Line } from './span.ts';
import { fill, lineWidth } from './width.ts';
import { wrap } from './wrap.ts';

const DIVIDER = { text: ' │ ', dim: true };
const NARROWEST_COLUMN = 10;

/** A table whose cells wrap; where even that does not fit, one record after another. */
export function tableLines({ header, rows, align }: Tokens.Table, cells: number): Line[] {
  const heads = header.map(({ tokens }) => inlineSpans(tokens, { bold: true }));
  const body = rows.map((row) => row.map(({ tokens }) => inlineSpans(tokens)));
  const wanted = heads.map((head, column) =>
    body.reduce((most, row) => Math.max(most, lineWidth(row[column] ?? [])), lineWidth(head)),
  );
  const widths = share(wanted, cells - DIVIDER.text.length * (heads.length - 1));
  if (!widths) {
    const record = (row: Line[]): Line[] =>
      row.flatMap((cell, column) => wrap([...(heads[column] ?? []), { text: ': ' }, ...cell], cells, { indent: 2 }));
    return body.length > 0 ? body.flatMap((row) => [[], ...record(row)]).slice(1) : record(heads.map(() => []));
  }

  const lay = (row: Line[]): Line[] => {
    const columns = widths.map((width, column) => wrap(row[column] ?? [], width));
    return Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, index) =>
      widths.flatMap((width, column) => [
        ...(column > 0 ? [DIVIDER] : []),
        ...fill(columns[column]?.[index] ?? [], width, align[column] === 'right' ? 'right' : 'left'),
      ]),
    );
  };
  const rule = [{ text: widths.map((width) => '─'.repeat(width)).join('─┼─'), dim: true }];
  return [...lay(heads), rule, ...body.flatMap(lay)];
}

/** Narrow columns get what they want, and the others share the rest. */
function share(wanted: number[], room: number): number[] | undefined {
  for (let limit = room; limit >= NARROWEST_COLUMN; limit--) {
    const widths = wanted.map((width) => Math.max(1, Math.min(width, limit)));
    if (widths.reduce((sum, width) => sum + width, 0) <= room) return widths;
  }
  return undefined;
}
