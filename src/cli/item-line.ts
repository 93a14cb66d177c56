import { safeLine } from '../text/safe.ts';
import type { Line } from '../text/span.ts';
import { shortAge, size } from '../text/units.ts';
import { clip } from '../text/width.ts';

const SHORT_ID = 8;

interface Item {
  id: string;
  title: string;
  bytes: number;
  label: string;
  age?: number;
}

/** One row under a heading of `clean` or `trash`. A pipe, which has no columns, gets whole ids and titles. */
export function itemLine({ id, title, bytes, label, age }: Item, columns: number | undefined): Line {
  const line: Line = [
    { text: `  ${safeLine(columns ? id.slice(0, SHORT_ID) : id)}`, dim: true },
    { text: `${age === undefined ? '' : shortAge(age).padStart(5)}${size(bytes).padStart(8)}  ` },
    { text: `${safeLine(label)}  `, dim: true },
    { text: safeLine(title) },
  ];
  return columns ? clip(line, columns) : line;
}
