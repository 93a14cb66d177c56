import type { Line, Span } from './span.ts';
import { clip, graphemes, lineWidth, width } from './width.ts';

/** A line break, a run of spaces, or a word. A long word comes in pieces, since segmenting takes more than linear time. */
const TOKEN = /\n| +|[^ \n]{1,400}\p{M}{0,20}/gu;

export interface WrapOptions {
  /** Spaces before every line but the first. */
  indent?: number;
}

/** Safe text as lines no wider than `cells`, broken between words where it can be. `\n` starts a line; a tab is two spaces. */
export function wrap(line: Line, cells: number, { indent = 0 }: WrapOptions = {}): Line[] {
  const page = new Page(Math.max(1, cells), Math.max(0, Math.min(indent, cells - 2)));
  let word: Line = [];
  for (const span of line) {
    for (const [text] of span.text.replaceAll('\t', '  ').matchAll(TOKEN)) {
      if (text[0] !== ' ' && text !== '\n') {
        word.push({ ...span, text });
        continue;
      }
      page.addWord(word);
      word = [];
      if (text === '\n') page.breakLine();
      else page.gap.push({ ...span, text });
    }
  }
  page.addWord(word);
  return page.lines;
}

class Page {
  readonly lines: Line[] = [[]];
  /** Spaces that are drawn only if a word follows them on the same line. */
  gap: Line = [];
  readonly #cells: number;
  readonly #indent: number;
  #used = 0;
  #blank = true;

  constructor(cells: number, indent: number) {
    [this.#cells, this.#indent] = [cells, indent];
  }

  addWord(word: Line): void {
    if (word.length === 0) return;
    const wordCells = lineWidth(word);
    // A word too long for any line, as Japanese is, starts where it stands.
    const needed = wordCells <= this.#cells - this.#indent ? wordCells : 2;
    if (!this.#blank && this.#used + lineWidth(this.gap) + needed > this.#cells) this.breakLine();
    for (const span of [...this.gap.splice(0), ...word]) this.#add(span);
  }

  breakLine(): void {
    this.lines.push(this.#indent > 0 ? [{ text: ' '.repeat(this.#indent) }] : []);
    [this.gap, this.#used, this.#blank] = [[], this.#indent, true];
  }

  #add(span: Span): void {
    const fits = this.#used + width(span.text) <= this.#cells;
    for (const text of fits ? [span.text] : graphemes(span.text)) {
      const cells = width(text);
      if (!this.#blank && this.#used + cells > this.#cells) this.breakLine();
      const line = this.lines.at(-1) as Line;
      const last = line.at(-1);
      if (last && looksAlike(last, span)) last.text += text;
      else line.push({ ...span, text });
      [this.#used, this.#blank] = [this.#used + cells, false];
    }
  }
}

function looksAlike(a: Span, b: Span): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Span)[]).every((key) => key === 'text' || a[key] === b[key]);
}

/** At most `most` lines, ending in an ellipsis if there were more. */
export function firstLines(lines: Line[], most: number, cells: number): Line[] {
  if (lines.length <= most) return lines;
  return lines.slice(0, most).map((line, index) => (index === most - 1 ? clip([...line, { text: '…' }], cells) : line));
}
