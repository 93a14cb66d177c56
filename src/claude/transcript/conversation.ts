import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import type { Message } from '../../session/message.ts';
import { type Paced, type Page, pagesBackwards } from './live-branch.ts';
import { readPage } from './messages.ts';

/** The live branch of a transcript as it was when opened. Pages are found from the end, as far back as is asked for. */
export class Conversation {
  readonly fd: number;
  readonly size: number;
  /** The pages found so far, last first. */
  readonly pages: Page[] = [];
  /** How many turns there are; null until every page has been found. */
  turns: number | null = null;
  readonly #earlier: Paced<Page>;
  /** A search that failed has ended too, which must not pass for having reached the start. */
  #failure: unknown;

  constructor(path: string) {
    this.fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.size = fstatSync(this.fd).size;
    this.#earlier = pagesBackwards(this.fd, { from: 0, to: this.size });
  }

  /** Finds the pages up to that index, by default all of them. */
  *outline(index = Number.POSITIVE_INFINITY): Paced {
    while (this.turns === null && this.pages.length <= index) {
      const { done, value } = this.#step();
      if (done) this.turns = this.pages.reduce((sum, { turns }) => sum + turns, 0);
      else if (value) this.pages.push(value);
      yield;
    }
  }

  /** How far from the end the pages found so far reach. */
  get bytesOutlined(): number {
    return this.size - (this.pages.at(-1)?.ranges[0]?.from ?? this.size);
  }

  read(page: Page): Message[] {
    return readPage(this.fd, page);
  }

  close(): void {
    closeSync(this.fd);
  }

  #step(): IteratorResult<Page | undefined, void> {
    if (this.#failure) throw this.#failure;
    try {
      return this.#earlier.next();
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }
}
