import { needsText } from '../catalog/search.ts';
import { messageOf } from '../session/failure.ts';
import { parseQuery } from '../session/query.ts';
import type { Browser } from './browser.ts';
import { type Criteria, fullResults, overviewOf, quickResults, type Results } from './results.ts';
import { withOverview, withResults } from './state/list.ts';

/** A search that ends sooner than this is shown whole, so that the list does not shrink and grow on every key. */
const GRACE_MS = 25;

/** Keeps the rows in step with the query and the store, off the path of a key's echo. */
export class Finder {
  readonly #browser: Browser;
  #criteria: Criteria | undefined;
  #search: AbortController | undefined;
  #work: Promise<void> | undefined;
  #outdated = false;

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  /** Called on every change of state. */
  check(): void {
    const { criteria, results } = this.#browser.state;
    if (criteria === (this.#criteria ?? results.criteria)) return;
    this.#criteria = criteria;
    this.#search?.abort();
    this.storeChanged();
  }

  /** A search under way may finish, so that a busy store cannot starve it. */
  storeChanged(): void {
    this.#outdated = true;
    this.#work ??= this.#catchUp();
  }

  async settled(): Promise<void> {
    await this.#work;
  }

  close(): void {
    this.#outdated = false;
    this.#search?.abort();
  }

  async #catchUp(): Promise<void> {
    await new Promise(setImmediate);
    while (this.#outdated) {
      this.#outdated = false;
      this.#search = new AbortController();
      const { signal } = this.#search;
      await this.#find(signal).catch((error) => signal.aborted || this.#browser.notify(messageOf(error), 'problem'));
      if (this.#outdated) await new Promise(setImmediate);
    }
    this.#work = undefined;
  }

  async #find(signal: AbortSignal): Promise<void> {
    const { catalog, state } = this.#browser;
    const { criteria } = state;
    const { sessions, progress } = catalog;
    const known = state.overview.sessions === sessions && state.overview.progress === progress;
    const overview = known && criteria.scope === state.results.criteria.scope ? state.overview : overviewOf(catalog, criteria);
    const show = (results: Results): void => {
      if (!signal.aborted) this.#browser.update((state) => withResults(withOverview(state, overview), results));
    };
    const showQuick = (): void => show(quickResults(catalog, criteria));
    // An index that is only being loaded is complete in a moment, which a search of its first part would put off.
    if (!needsText(parseQuery(criteria.query)) || (!catalog.complete && !progress)) return showQuick();
    const sameQuery = state.results.criteria === criteria && state.results.matches > 0;
    const isFirst = !state.overview.complete && !state.overview.progress;
    if (isFirst) showQuick();
    const timer = sameQuery || isFirst ? undefined : setTimeout(showQuick, GRACE_MS);
    if (isFirst) await new Promise(setImmediate);
    show(await fullResults(catalog, criteria, signal).finally(() => clearTimeout(timer)));
  }
}
