import { Conversation } from '../../claude/transcript/conversation.ts';
import type { Paced } from '../../claude/transcript/live-branch.ts';
import { type Passage, passagesOf } from '../../text/passage.ts';

/** Pages are kept until together they come from this many bytes. A very long line is abridged, so it counts as less. */
const KEPT_BYTES = 2 ** 24;
const HEAVIEST_PAGE = 2 ** 22;

export type Direction = 1 | -1;

/** Where a passage is. Pages count from the end of the conversation, and passages from the start of their page. */
export interface Spot {
  page: number;
  index: number;
}

export interface Found extends Spot {
  passage: Passage;
}

/** Just after the last passage. */
export const END: Spot = { page: -1, index: 0 };

export function compareSpots(a: Spot, b: Spot): number {
  return b.page - a.page || a.index - b.index;
}

/** A conversation's passages, of which only those read lately are in memory. */
export class Book {
  readonly conversation: Conversation;
  readonly #cwd: string | null;
  readonly #kept = new Map<number, Passage[]>();

  constructor(path: string, cwd: string | null) {
    this.conversation = new Conversation(path);
    this.#cwd = cwd;
  }

  /** The passages from a spot on, its own included. */
  *walk(from: Spot, direction: Direction): Paced<Found> {
    for (let page = from.page < 0 && direction < 0 ? 0 : from.page; page >= 0; page -= direction) {
      yield* this.conversation.outline(page);
      const passages = this.#passages(page);
      if (!passages) return;
      const edge = direction > 0 ? 0 : passages.length - 1;
      for (let index = page === from.page ? from.index : edge; passages[index]; index += direction) {
        yield { page, index, passage: passages[index] as Passage };
      }
      yield undefined;
    }
  }

  *start(): Paced<undefined, Spot> {
    yield* this.conversation.outline();
    return { page: this.conversation.pages.length - 1, index: 0 };
  }

  /** Null before the first prompt, and while turns are still being counted. */
  turnNumber(laterTurns: number): number | null {
    const { turns } = this.conversation;
    return turns !== null && turns > laterTurns ? turns - laterTurns : null;
  }

  /** Roughly how much of the file lies before a spot, from 0 to 1. */
  share({ page, index }: Spot): number {
    const { pages, size } = this.conversation;
    const { ranges = [], bytes = 0 } = pages[page] ?? {};
    return ((ranges[0]?.from ?? 0) + (bytes * index) / (this.#passages(page)?.length || 1)) / (size || 1);
  }

  #passages(index: number): Passage[] | undefined {
    const { pages } = this.conversation;
    const page = pages[index];
    if (!page) return undefined;
    const known = this.#kept.get(index);
    const passages = known ?? passagesOf(this.conversation.read(page), page.laterTurns, this.#cwd);
    this.#kept.delete(index);
    this.#kept.set(index, passages);
    let bytes = 0;
    for (const kept of known ? [] : [...this.#kept.keys()].reverse()) {
      bytes += Math.min(pages[kept]?.bytes ?? 0, HEAVIEST_PAGE);
      if (bytes > KEPT_BYTES) this.#kept.delete(kept);
    }
    return passages;
  }
}
