import { passageLines } from '../../text/passage-lines.ts';
import type { Line } from '../../text/span.ts';
import { type Book, type Direction, END, type Found, type Spot } from './book.ts';

const KEPT_PASSAGES = 400;

/** One line of one passage. */
export interface Position extends Spot {
  line: number;
}

export interface Row extends Position, Found {
  /** All the lines of its passage. */
  lines: Line[];
}

/** A book as lines of a certain width, worked out only around the place that is being read. */
export class Layout {
  cells: number;
  unfolded = false;
  /** The one fold that is open because a search found something under it. */
  revealed: Spot | undefined;
  readonly #book: Book;
  readonly #kept = new Map<string, Line[]>();

  constructor(book: Book, cells: number) {
    this.#book = book;
    this.cells = cells;
  }

  /** Up to `count` rows from a position on, its own included if it is still shown. */
  rows(from: Position, direction: Direction, count: number): Row[] {
    const rows: Row[] = [];
    for (const found of this.#book.walk(from, direction)) {
      if (!found) continue;
      const lines = this.linesOf(found);
      const last = lines.length - 1;
      const edge = direction > 0 ? 0 : last;
      const own = found.page === from.page && found.index === from.index;
      for (let line = own ? Math.max(0, Math.min(from.line, last)) : edge; lines[line]; line += direction) {
        if (rows.push({ ...found, line, lines }) >= count) return rows;
      }
    }
    return rows;
  }

  lastRows(count: number): Row[] {
    return this.rows({ ...END, line: 0 }, -1, count).reverse();
  }

  /** None for what is folded away. */
  linesOf(found: Found): Line[] {
    const { page, index, passage } = found;
    const open = this.#isOpen(found);
    if (passage.under && !open) return [];
    const turn = passage.look === 'turn' ? this.#book.turnNumber(passage.laterTurns) : null;
    const key = [page, index, this.cells, open && passage.look === 'fold', turn].join();
    const lines = this.#kept.get(key) ?? passageLines(passage, { cells: this.cells, open, turn });
    if (this.#kept.size >= KEPT_PASSAGES) this.#kept.clear();
    this.#kept.set(key, lines);
    return lines;
  }

  #isOpen({ page, index, passage }: Found): boolean {
    return this.unfolded || (this.revealed?.page === page && this.revealed.index === index - (passage.under ?? 0));
  }
}
