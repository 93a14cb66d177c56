import { eachPaced } from '../../catalog/pace.ts';
import type { Paced } from '../../claude/transcript/live-branch.ts';
import { messageOf } from '../../session/failure.ts';
import { fold } from '../../session/fold.ts';
import { safeLine } from '../../text/safe.ts';
import { Book, type Direction, END } from './book.ts';
import { findFrom, type Hit } from './finder.ts';
import { Layout, type Position } from './layout.ts';
import { GUTTER, type ReaderView, sceneLines, statusLine } from './view.ts';
import { Viewport } from './viewport.ts';

const AT_END: Position = { ...END, line: 0 };

export interface ReaderOptions {
  columns: number;
  rows: number;
  /** Folded words, at whose last mention it opens. */
  words?: string[];
  /** The session's folder, for shorter paths. */
  cwd?: string | null;
}

/** The transcript reader's state. Every method returns at once; slow work goes on in the background, until the next key. */
export class Reader {
  view!: ReaderView;
  readonly #book: Book;
  readonly #layout: Layout;
  readonly #viewport: Viewport;
  readonly #listeners = new Set<() => void>();
  readonly #closing = new AbortController();
  readonly #counting: Promise<void>;
  #errand = { stop: new AbortController(), done: Promise.resolve() };
  #columns: number;
  #words: string[];
  #query: string;
  #hit: Hit | undefined;
  #note = '';

  constructor(path: string, { columns, rows, words = [], cwd = null }: ReaderOptions) {
    this.#book = new Book(path, cwd);
    this.#layout = new Layout(this.#book, Math.max(1, columns - GUTTER));
    this.#viewport = new Viewport(this.#book, this.#layout, rows);
    [this.#columns, this.#words, this.#query] = [columns, words, words.join(' ')];
    this.#act(() => this.#viewport.end());
    if (words.length > 0) this.#start(this.#openAtMention());
    this.#counting = this.#inBackground(this.#book.conversation.outline(), this.#closing.signal);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  resize(columns: number, rows: number): void {
    if (columns === this.#columns && rows === this.#viewport.height) return;
    [this.#columns, this.#viewport.height, this.#layout.cells] = [columns, rows, Math.max(1, columns - GUTTER)];
    this.#attempt(() => this.#viewport.refit());
  }

  scroll(lines: number): void {
    this.#act(() => this.#viewport.scroll(lines));
  }

  /** A page keeps two lines of the last one in sight. */
  page(pages: number): void {
    this.scroll(Math.sign(pages) * Math.max(1, Math.round(Math.abs(pages) * (this.#viewport.height - 2))));
  }

  top(): void {
    this.#start(this.#viewport.start(), 'going to the start…');
  }

  end(): void {
    this.#act(() => this.#viewport.end());
  }

  stepTurn(direction: Direction): void {
    this.#start(this.#viewport.stepTurn(direction));
  }

  toggleFold(): void {
    this.#act(() => this.#viewport.toggleFold());
  }

  /** Goes to the nearest match, below the top of the screen or else above it. Blank text ends the search. */
  search(text: string): void {
    [this.#query, this.#words, this.#hit] = [text, text.trim() ? [fold(text)] : [], undefined];
    if (this.#words.length > 0) this.#start(this.#findNearest(), 'searching…');
    else this.#act(() => {});
  }

  stepMatch(direction: Direction): void {
    if (this.#words.length > 0) this.#start(this.#findNext(direction), 'searching…');
  }

  /** The marked turn's number, as `export` and `branch --at` count. Null before the first prompt. */
  async selectedTurn(): Promise<number | null> {
    await this.#errand.done;
    const { selected } = this.#viewport;
    await this.#counting;
    return this.#book.turnNumber(selected);
  }

  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.#errand.stop.abort();
    this.#book.conversation.close();
  }

  *#openAtMention(): Paced {
    this.#land(yield* findFrom(this.#book, this.#layout, { words: this.#words, spokenOnly: true }, AT_END, -1));
    // The words may have matched only the session's title or project.
    if (!this.#hit) [this.#words, this.#query, this.#note] = [[], '', ''];
  }

  *#findNearest(): Paced {
    const from = this.#viewport.rows[0] ?? AT_END;
    this.#land((yield* this.#find(from, 1)) ?? (yield* this.#find(from, -1)));
  }

  *#findNext(direction: Direction): Paced {
    const { rows } = this.#viewport;
    const last = this.#hit && this.#viewport.shows(this.#hit) ? this.#hit : undefined;
    const next = yield* this.#find(
      last ? { ...last, line: last.line + direction } : (rows.at(direction > 0 ? 0 : -1) ?? AT_END),
      direction,
    );
    if (next) return this.#land(next);
    const edge = direction > 0 ? { ...(yield* this.#book.start()), line: 0 } : AT_END;
    this.#land(yield* this.#find(edge, direction), `continued from the ${direction > 0 ? 'start' : 'end'}`);
  }

  #find(from: Position, direction: Direction): Paced<undefined, Hit | undefined> {
    return findFrom(this.#book, this.#layout, { words: this.#words }, from, direction);
  }

  #land(hit: Hit | undefined, note = ''): void {
    [this.#hit, this.#note] = [hit, hit ? note : `no match for "${safeLine(this.#query)}"`];
    if (hit) this.#viewport.show(hit);
  }

  /** Does something quick, in place of any slow work in hand. */
  #act(work: () => void, note = ''): void {
    this.#errand.stop.abort();
    this.#note = note;
    this.#attempt(work);
  }

  #start(work: Paced, note = ''): void {
    this.#act(() => {}, note);
    if (this.#closing.signal.aborted) return;
    const stop = new AbortController();
    const finish = (): void => {
      if (this.#note === note) this.#note = '';
    };
    this.#errand = { stop, done: this.#inBackground(work, stop.signal, finish) };
  }

  async #inBackground(work: Paced, signal: AbortSignal, finish?: () => void): Promise<void> {
    try {
      await eachPaced(work, () => {}, signal);
      if (!signal.aborted) finish?.();
    } catch (error) {
      if (!signal.aborted) this.#note = safeLine(messageOf(error));
    }
    this.#attempt(() => this.#viewport.refit());
  }

  /** A file that can no longer be read leaves the screen as it is, with the reason. */
  #attempt(work: () => void): void {
    if (this.#closing.signal.aborted) return;
    let place = '';
    try {
      work();
      place = this.#viewport.place();
    } catch (error) {
      this.#note = safeLine(messageOf(error));
    }
    const { rows, height, selected } = this.#viewport;
    const [turn, { turns }] = [this.#book.turnNumber(selected), this.#book.conversation];
    const lines = sceneLines({
      rows,
      size: { columns: this.#columns, rows: height },
      selected,
      words: this.#words,
      hit: this.#hit,
    });
    this.view = { lines, status: statusLine(turn, turns, place, this.#note), turn, turns, query: this.#query };
    for (const listener of this.#listeners) listener();
  }
}
