import { activeAt, type Session } from '../session/session.ts';
import { badges } from './badges.ts';
import { highlight } from './highlight.ts';
import { safeLine } from './safe.ts';
import type { Line, Span } from './span.ts';
import { shortAge, size } from './units.ts';
import { fill, lineWidth, width } from './width.ts';
import { firstLines, wrap } from './wrap.ts';

export const CRAMPED_ROWS = 12;
const GUTTER = 3;
const GAP = 2;
const AGE = 4;
const SIZE = 6;
const ROOMY_TITLE = 36;
/** No column shows more than this much of a text, and highlighting the rest would cost time. */
const LONGEST_TEXT = 400;

/** The cells of each column in the browser's list, gap included. One of 0 is left out. */
export interface Columns {
  badges: number;
  title: number;
  place: number;
  branch: number;
  last: number;
}

export interface RowLook {
  columns: Columns;
  now: number;
  /** Folded words to pick out. */
  words: string[];
  selected: boolean;
  marked: boolean;
  /** It matched only with a typo forgiven. */
  typo?: boolean;
}

/** Columns as wide as these sessions need, as far as there is room. The branch gives way first. */
export function columnsFor(sessions: Session[], cells: number, sizes: boolean): Columns {
  const column = (most: number, measure: (session: Session) => number): number => {
    const widest = sessions.reduce((found, session) => Math.max(found, measure(session)), 0);
    return widest > 0 && most >= 6 ? Math.floor(Math.min(widest, most)) + GAP : 0;
  };
  const last = sizes ? AGE + SIZE + 1 : AGE;
  const words = column(cells >= 110 ? 30 : cells >= 70 ? 20 : Math.min(15, cells / 3), (session) => lineWidth(badges(session)));
  const place = column(Math.min(24, cells / 6), (session) => width(session.place));
  const room = cells - GUTTER - words - place - last;
  const branch = column(Math.min(24, cells / 7, room - ROOMY_TITLE - GAP), ({ gitBranch }) => width(gitBranch ?? ''));
  return { badges: words, title: room - branch, place, branch, last };
}

export function sessionRow(session: Session, { columns, now, words, selected, marked, typo }: RowLook): Line {
  const aside = { text: `${session.flags.includes('pinned') ? ' pinned' : ''}${typo ? ' (near match)' : ''}`, dim: true };
  const age = shortAge(now - activeAt(session));
  return [
    ...gutter(selected, marked),
    ...cell(wholeWords(badges(session), columns.badges - GAP), columns.badges),
    ...cell([...shown(session.title, words, { bold: selected }), aside], columns.title),
    ...cell(shown(session.place, words, { colour: 'blue' }), columns.place),
    ...cell(shown(session.gitBranch ?? '', words, { dim: !selected }), columns.branch),
    { text: (columns.last > AGE ? size(session.bytes) + age.padStart(AGE + 1) : age).padStart(columns.last), dim: !selected },
  ];
}

/** The line under a row that shows where the conversation matched. */
export function snippetRow(snippet: string, { columns, words, selected }: RowLook): Line {
  const room = columns.title + columns.place + columns.branch + columns.last;
  const indent = room < 60 ? 2 : columns.badges;
  return [...gutter(selected, false), { text: ' '.repeat(indent) }, ...shown(snippet, words, { dim: true })];
}

/** The bar beside the selected row, and the mark of a marked one. */
function gutter(selected: boolean, marked: boolean): Line {
  return [
    { text: selected ? '▌ ' : '  ', colour: selected ? 'cyan' : undefined },
    marked ? { text: '*', colour: 'magenta', bold: true } : { text: ' ' },
  ];
}

/** The title above a preview, unless that has too few rows to spare any. */
export function titleLines({ title }: Session, cells: number, rows: number): Line[] {
  return rows < CRAMPED_ROWS ? [] : firstLines(wrap(shown(title, [], { bold: true }), cells), 2, cells);
}

function shown(text: string, words: string[], style: Omit<Span, 'text'>): Line {
  return highlight(safeLine(text.slice(0, LONGEST_TEXT)), words, style);
}

function cell(line: Line, cells: number): Line {
  return cells > GAP ? [...fill(line, cells - GAP), { text: ' '.repeat(GAP) }] : [];
}

/** Badges that do not fit become a plus sign. */
function wholeWords(line: Line, cells: number): Line {
  if (lineWidth(line) <= cells || line.length < 3) return line;
  let kept = line.slice(0, -2);
  while (kept.length > 1 && lineWidth(kept) + 2 > cells) kept = kept.slice(0, -2);
  return [...kept, { text: ' +', dim: true }];
}
