import type { Paced } from '../../claude/transcript/live-branch.ts';
import { type Book, compareSpots, type Direction } from './book.ts';
import type { Layout, Position, Row } from './layout.ts';

/** The rows on screen, and the turn among them that is selected. */
export class Viewport {
  height: number;
  rows: Row[] = [];
  /** The selected turn, as the number of turns after it, which is known before they have all been counted. */
  selected = 0;
  #atEnd = true;
  readonly #book: Book;
  readonly #layout: Layout;

  constructor(book: Book, layout: Layout, height: number) {
    this.#book = book;
    this.#layout = layout;
    this.height = height;
  }

  end(): void {
    [this.rows, this.#atEnd, this.selected] = [this.#layout.lastRows(this.height), true, 0];
  }

  *start(): Paced {
    this.#moveTo({ ...(yield* this.#book.start()), line: 0 });
    this.selected = this.#turnsInSight()[0] ?? 0;
  }

  /** The selection stays on its turn for as long as that is in sight. */
  scroll(lines: number): void {
    const [top] = this.rows;
    if (top) this.#moveTo(this.#layout.rows(top, lines < 0 ? -1 : 1, Math.abs(lines) + 1).at(-1) ?? top);
    this.#keepSelectionInSight();
  }

  /** Lays the screen out again, after a change of size or of what is shown. */
  refit(): void {
    const [top] = this.rows;
    if (this.#atEnd || !top) this.rows = this.#layout.lastRows(this.height);
    else this.#moveTo(top);
    this.#keepSelectionInSight();
  }

  /** The top line stays where it is, unless it is folded away: then its fold takes its place. */
  toggleFold(): void {
    const [top] = this.rows;
    [this.#layout.unfolded, this.#layout.revealed] = [!this.#layout.unfolded, undefined];
    if (top) this.#moveTo(top.passage.under ? { page: top.page, index: top.index - top.passage.under, line: 0 } : top);
    this.#keepSelectionInSight();
  }

  /** Selects the next or previous turn and shows its start. Going back from inside a turn goes to its own start first. */
  *stepTurn(direction: Direction): Paced {
    const inside = !this.rows.some(({ passage }) => passage.look === 'turn' && passage.laterTurns === this.selected);
    const wanted = direction < 0 && inside ? this.selected : this.selected - direction;
    const from = this.rows.at(direction > 0 ? 0 : -1);
    if (wanted < 0) return this.end();
    for (const found of from ? this.#book.walk(from, direction) : []) {
      yield;
      if (found?.passage.look !== 'turn' || found.passage.laterTurns !== wanted) continue;
      this.selected = wanted;
      return this.#moveTo({ ...found, line: 0 });
    }
  }

  /** Brings a line into sight, a third of the way down unless it is there already, and selects its turn. */
  show(position: Position & Pick<Row, 'passage'>): void {
    const [top] = this.rows;
    if (top) this.#moveTo(top);
    if (!this.shows(position)) this.#moveTo(this.#layout.rows(position, -1, Math.ceil(this.height / 3)).at(-1) ?? position);
    this.selected = position.passage.laterTurns;
  }

  shows(position: Position): boolean {
    return this.rows.some((row) => compareSpots(row, position) === 0 && row.line === position.line);
  }

  /** `top`, `end` or a percentage. */
  place(): string {
    const [top] = this.rows;
    if (this.#atEnd || !top) return 'end';
    return this.#layout.rows(top, -1, 2).length < 2 ? 'top' : `${Math.min(99, Math.round(100 * this.#book.share(top)))}%`;
  }

  #moveTo(top: Position): void {
    const rows = this.#layout.rows(top, 1, this.height + 1);
    this.#atEnd = rows.length <= this.height;
    this.rows = this.#atEnd ? this.#layout.lastRows(this.height) : rows.slice(0, -1);
  }

  #keepSelectionInSight(): void {
    const turns = this.#turnsInSight();
    this.selected = Math.max(turns.at(-1) ?? 0, Math.min(turns[0] ?? 0, this.selected));
  }

  /** The blank line above a turn is not yet part of it. */
  #turnsInSight(): number[] {
    return this.rows.flatMap(({ passage, line }) => (passage.look === 'turn' && line === 0 ? [] : passage.laterTurns));
  }
}
