import type { Line } from './span.ts';
import { lineWidth } from './width.ts';

/** Parts with a dot between them. One that does not fit begins the next line, so that none is split and no dot dangles. */
export function dottedLines(parts: Line[], cells: number): Line[] {
  const lines: Line[] = [];
  for (const part of parts) {
    const last = lines.at(-1);
    if (last && lineWidth(last) + 3 + lineWidth(part) <= cells) last.push({ text: ' · ', dim: true }, ...part);
    else lines.push([...part]);
  }
  return lines;
}
