import { locate } from '../session/fold.ts';
import type { Line, Style } from './span.ts';

const MATCH: Style = { colour: 'cyan', bold: true, dim: false };
const MOST_MATCHES = 50;

/** A short safe text as spans, with every mention of the folded words picked out. */
export function highlight(text: string, words: string[], style: Style = {}, match: Style = MATCH): Line {
  const line: Line = [];
  let from = 0;
  while (words.length > 0 && line.length < 2 * MOST_MATCHES) {
    const [next] = words
      .flatMap((word) => [locate(text, word, from)].filter((range) => range !== undefined))
      .sort((a, b) => a[0] - b[0] || b[1] - a[1]);
    if (!next || next[1] <= from) break;
    line.push({ ...style, text: text.slice(from, next[0]) }, { ...style, ...match, text: text.slice(...next) });
    from = next[1];
  }
  return [...line, { ...style, text: text.slice(from) }];
}
