import { activeAt, type Session } from '../session/session.ts';
import { badges, STATE_COLOURS } from './badges.ts';
import { highlight } from './highlight.ts';
import { safeLine } from './safe.ts';
import type { Line } from './span.ts';
import { shortAge, size } from './units.ts';
import { clip, fill, lineWidth } from './width.ts';

const SHORT_ID = 8;
const WIDEST_PLACE = 24;

export interface ListingRow {
  session: Session;
  snippet?: string | undefined;
  typo?: boolean | undefined;
}

export interface ListingOptions {
  now: number;
  /** Undefined for a pipe, which gets whole ids and titles. */
  columns: number | undefined;
  words?: string[];
  sizes?: boolean;
  wholeIds?: boolean;
}

/** Sessions for the command line, one a line: id, age, state, project, title. */
export function listingLines(rows: ListingRow[], { now, columns, words = [], sizes, wholeIds }: ListingOptions): Line[] {
  const cells = rows.map(({ session }) => ({
    state: stateWords(session),
    place: highlight(safeLine(session.place), words, { colour: 'blue' }),
  }));
  const widest = (key: 'state' | 'place'): number => cells.reduce((most, cell) => Math.max(most, lineWidth(cell[key])), 0);
  const [stateCells, placeCells] = [widest('state'), Math.min(widest('place'), columns ? Math.floor(columns / 6) : WIDEST_PLACE)];
  const gap = { text: '  ' };

  return rows.map(({ session, snippet, typo }, index) => {
    const line: Line = [
      { text: safeLine(columns && !wholeIds ? session.id.slice(0, SHORT_ID) : session.id), dim: true },
      { text: ` ${shortAge(now - activeAt(session)).padStart(4)}${sizes ? size(session.bytes).padStart(8) : ''}  ` },
      ...fill(cells[index]?.state ?? [], stateCells),
      gap,
      ...fill(cells[index]?.place ?? [], placeCells),
      gap,
      ...highlight(safeLine(session.title), words),
      ...(snippet ? [gap, ...highlight(safeLine(snippet), words, { dim: true })] : []),
      ...(typo ? [{ text: '  (near match)', dim: true }] : []),
    ];
    return columns && !wholeIds ? clip(line, columns) : line;
  });
}

/** A script sees every state by name, the ordinary ones too. */
function stateWords(session: Session): Line {
  const words = badges(session);
  return STATE_COLOURS[session.state]
    ? words
    : [{ text: words.length > 0 ? `${session.state} ` : session.state, dim: true }, ...words];
}
