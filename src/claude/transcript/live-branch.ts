import { type Link, linksBackwards, type Range } from './links.ts';

/** A page starts where Claude or the user speaks, which keeps calls with their results, unless that is too far off. */
const PAGE_BYTES = 2 ** 17;
const LARGEST_PAGE = 2 ** 21;

/** A part of the live branch that is small enough to hold in memory. */
export interface Page {
  /** In the order of the conversation. */
  ranges: Range[];
  bytes: number;
  /** How many turns start in it. */
  turns: number;
  /** How many start in the pages after it. */
  laterTurns: number;
  /** For each row whose parent is lost, by offset, the row that it is taken to follow. */
  mends?: Map<number, string>;
}

/** Work that yields `undefined` wherever its caller may pause. */
export type Paced<Item = undefined, Outcome = void> = Generator<Item | undefined, Outcome, void>;

/** The live branch of the conversation in a range, last page first. */
export function* pagesBackwards(fd: number, range: Range): Paced<Page> {
  let page: Page = { ranges: [], bytes: 0, turns: 0, laterTurns: 0 };
  for (const link of liveLinks(fd, range)) {
    if (!link) {
      yield undefined;
      continue;
    }
    const [first] = page.ranges;
    if (first?.from === link.to) first.from = link.from;
    else page.ranges.unshift({ from: link.from, to: link.to });
    page.bytes += link.to - link.from;
    if (link.role === 'prompt') page.turns++;
    if (link.mend) page.mends = (page.mends ?? new Map()).set(link.from, link.mend);
    if (page.bytes < (link.role === 'prompt' || link.role === 'reply' ? PAGE_BYTES : LARGEST_PAGE)) continue;
    yield page;
    page = { ranges: [], bytes: 0, turns: 0, laterTurns: page.laterTurns + page.turns };
  }
  if (page.bytes > 0) yield page;
}

type LiveLink = Link & { mend?: string };

/**
 * Follows parents from the last message. What lies between a row and its parent stays, as parallel calls and their
 * results do, except from a prompt on: that was rewound. A row whose parent is lost follows the row before it.
 */
function* liveLinks(fd: number, range: Range): Paced<LiveLink> {
  /** The offsets of the rows whose parent is lost. They are known once one search has reached the start. */
  let orphans: Set<number> | undefined;
  for (let rest: Range | undefined = range, child: LiveLink | undefined; rest; ) {
    const search = new Search();
    for (const link of linksBackwards(fd, rest)) {
      if (!link) yield undefined;
      else if (!child) {
        if (link.role === 'other') yield link;
        else child = link;
      } else if (child.parent && child.parent !== link.uuid && !orphans?.has(child.from)) search.pass(link);
      else {
        if (child.parent !== link.uuid) child.mend = link.uuid;
        yield child;
        yield* search.finish();
        child = link;
      }
      if (child?.parent === null) return yield child;
    }
    if (!child) return;
    if (!search.begun) return yield child;
    orphans = search.orphans().add(child.from);
    rest = { from: range.from, to: search.start };
  }
}

/** What has been passed on the way back to a row's parent. */
class Search {
  /** Where the rows that have been passed end. */
  start = 0;
  #kept: Link[] = [];
  readonly #children = new Map<string, number[]>();

  get begun(): boolean {
    return this.start > 0;
  }

  pass(link: Link): void {
    this.start = Math.max(this.start, link.to);
    const last = this.#kept.at(-1);
    if (link.role === 'prompt') this.#kept = [];
    else if (last?.from === link.to && last.to - link.from < PAGE_BYTES) last.from = link.from;
    else this.#kept.push({ ...link, role: 'other' });

    this.#children.delete(link.uuid);
    if (!link.parent) return;
    const siblings = this.#children.get(link.parent);
    if (siblings) siblings.push(link.from);
    else this.#children.set(link.parent, [link.from]);
  }

  /** The parent is found: gives the rows that stay, and starts afresh. */
  finish(): Link[] {
    const kept = this.#kept;
    if (!this.begun) return kept;
    [this.start, this.#kept] = [0, []];
    this.#children.clear();
    return kept;
  }

  orphans(): Set<number> {
    return new Set([...this.#children.values()].flat());
  }
}
