import { describe } from '../actions/describe.ts';
import { messageOf } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { detailLines } from '../text/details.ts';
import { safeLine } from '../text/safe.ts';
import type { Line } from '../text/span.ts';
import { wrap } from '../text/wrap.ts';
import type { Browser } from './browser.ts';
import type { Results } from './results.ts';
import { selectedSession } from './state/list.ts';
import type { Preview } from './state/state.ts';

/** While a key is held or rows are changing, the transcript is read only after a pause this long. */
const PAUSE_MS = 70;

/** Keeps the preview on the selected session. */
export class Previewer {
  readonly #browser: Browser;
  #session: Session | undefined;
  #results: Results | undefined;
  #movedAt = Number.NEGATIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  /** Called on every change of state. */
  check(): void {
    const { state } = this.#browser;
    const [session, sameRows] = [selectedSession(state), state.results === this.#results];
    this.#results = state.results;
    if (!session || session === this.#session) return;
    const moved = session.path !== this.#session?.path;
    const hurried = !sameRows || performance.now() - this.#movedAt < PAUSE_MS;
    this.#session = session;
    this.close();
    if (moved) this.#show(session, hurried);
    if (moved) this.#movedAt = performance.now();
    if (hurried) this.#timer = setTimeout(() => this.#show(session, false), PAUSE_MS);
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #show(session: Session, quick: boolean): void {
    const { catalog } = this.#browser;
    const details = (): Preview['lines'] => {
      try {
        const known = describe(catalog, session, { quick });
        return (cells, rows) => detailLines(known, cells, { rows });
      } catch (error) {
        return (cells) => wrap([{ text: safeLine(messageOf(error)), colour: 'red' }], cells);
      }
    };
    // A preview that is replaced before it is drawn costs nothing.
    let layOut: Preview['lines'] | undefined;
    let last: { cells: number; rows: number; lines: Line[] } | undefined;
    const lines: Preview['lines'] = (cells, rows) => {
      layOut ??= details();
      if (last?.cells !== cells || last.rows !== rows) last = { cells, rows, lines: layOut(cells, rows) };
      return last.lines;
    };
    this.#browser.update((state) => ({ ...state, preview: { path: session.path, lines } }));
  }
}
