import type { MarkedToken, Token, Tokens } from 'marked';
import { inlineSpans } from './markdown-inline.ts';
import { lexMarkdown } from './markdown-lexer.ts';
import { tableLines } from './markdown-table.ts';
import { safeText } from './safe.ts';
import type { Line, Style } from './span.ts';
import { lineWidth } from './width.ts';
import { wrap } from './wrap.ts';

/** Nesting takes no more room once the text has only this much left. */
const NARROWEST = 12;

/** Untrusted Markdown as safe lines no wider than `cells`. What would be slow to parse is shown as it was written. */
export function markdownLines(markdown: string, cells: number): Line[] {
  const text = safeText(markdown);
  const tokens = lexMarkdown(text);
  return tokens ? blocks(tokens, cells) : wrap([{ text }], cells);
}

/** Safe text whose lines and indentation matter. A line that is too long goes on further in. */
export function codeLines(text: string, cells: number, styleOf: (line: string) => Style = () => ({})): Line[] {
  return text.split('\n').flatMap((line) => {
    const indent = Math.min(line.length - line.trimStart().length + 2, Math.floor(cells / 2));
    return wrap([{ ...styleOf(line), text: line }], cells, { indent });
  });
}

export function diffStyle(line: string): Style {
  if (line.startsWith('+')) return { colour: 'green' };
  return line.startsWith('-') ? { colour: 'red' } : {};
}

/** Lays something out beside a margin, whose first line may differ. */
export function beside(first: Line, rest: Line, cells: number, lay: (cells: number) => Line[]): Line[] {
  const room = cells - lineWidth(first);
  return room < NARROWEST ? lay(cells) : lay(room).map((line, index) => [...(index === 0 ? first : rest), ...line]);
}

/** A blank line parts blocks, but not a list from the item that it is in. */
function blocks(tokens: Token[], cells: number, inItem = false): Line[] {
  return (tokens as MarkedToken[])
    .filter(({ type }) => type !== 'space' && type !== 'checkbox')
    .flatMap((token, index) => [...(index === 0 || (inItem && token.type === 'list') ? [] : [[]]), ...block(token, cells)]);
}

function block(token: MarkedToken, cells: number): Line[] {
  switch (token.type) {
    case 'heading':
      return wrap(inlineSpans(token.tokens, { bold: true, underline: token.depth <= 2 }), cells);
    case 'paragraph':
    case 'text':
      return wrap(inlineSpans(token.tokens ?? [token]), cells);
    case 'code': {
      const styleOf = token.lang === 'diff' ? diffStyle : (): Style => ({ colour: 'cyan' });
      return beside([{ text: '  ' }], [{ text: '  ' }], cells, (room) => codeLines(token.text, room, styleOf));
    }
    case 'blockquote': {
      const bar = [{ text: '│ ', dim: true }];
      return beside(bar, bar, cells, (room) => blocks(token.tokens, room));
    }
    case 'list':
      return list(token, cells);
    case 'table':
      return tableLines(token, cells);
    case 'hr':
      return [[{ text: '─'.repeat(Math.min(cells, 24)), dim: true }]];
    default:
      return codeLines(token.raw.trimEnd(), cells);
  }
}

function list({ items, ordered, start, loose }: Tokens.List, cells: number): Line[] {
  const first = Number(start);
  const digits = String(first + items.length - 1).length;
  return items.flatMap(({ tokens, task, checked }, index) => {
    const bullet = ordered ? `${String(first + index).padStart(digits)}. ` : '• ';
    const marker = task ? `${ordered ? bullet : ''}[${checked ? 'x' : ' '}] ` : bullet;
    const lines = beside([{ text: marker, dim: true }], [{ text: ' '.repeat(marker.length) }], cells, (room) => {
      const content = blocks(tokens, room, true);
      return content.length > 0 ? content : [[]];
    });
    return loose && index > 0 ? [[], ...lines] : lines;
  });
}
