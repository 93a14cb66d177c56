import { locate } from '../session/fold.ts';
import type { Line, Style } from './span.ts';

/** Part of a mention of a word: where it is, and the line on which that mention starts. */
export interface Mention {
  line: number;
  from: number;
  to: number;
  startLine: number;
}

/** Where folded words stand in laid-out lines, also where one is wrapped from a line to the next. */
export function mentionsIn(lines: Line[], words: string[]): Mention[] {
  const texts = lines.map((line) => line.map(({ text }) => text).join(''));
  return texts.flatMap((text, line) => {
    const next = texts[line + 1] ?? '';
    const margin = /^[│ ]*/.exec(next)?.[0].length ?? 0;
    return words.flatMap((word) => {
      const mentions = rangesOf(text, word).map(([from, to]) => ({ line, from, to, startLine: line }));
      // A line is broken at a space, or in text that has none, anywhere.
      for (const head of [`${text} `, text]) {
        const [from, to] =
          rangesOf(head + next.slice(margin), word).find(([from, to]) => from < text.length && to > head.length) ?? [];
        if (from === undefined || to === undefined) continue;
        const rest = { line: line + 1, from: margin, to: margin + to - head.length, startLine: line };
        return [...mentions, { line, from, to: text.length, startLine: line }, rest];
      }
      return mentions;
    });
  });
}

/** A line with the text between two positions restyled. */
export function restyle(line: Line, { from, to }: Mention, style: Style): Line {
  let end = 0;
  return line.flatMap((span) => {
    const start = end;
    end += span.text.length;
    if (to <= start || from >= end) return span;
    const [first, last] = [Math.max(0, from - start), to - start];
    const parts = [
      { ...span, text: span.text.slice(0, first) },
      { ...span, ...style, text: span.text.slice(first, last) },
      { ...span, text: span.text.slice(last) },
    ];
    return parts.filter(({ text }) => text);
  });
}

function rangesOf(text: string, word: string): [number, number][] {
  const ranges: [number, number][] = [];
  for (let range = locate(text, word); range; range = locate(text, word, Math.max(range[1], range[0] + 1))) ranges.push(range);
  return ranges;
}
