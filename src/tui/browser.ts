import './with-resolvers.ts';
import { upkeep } from '../actions/upkeep.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { follow } from '../catalog/watch.ts';
import { EXIT, messageOf } from '../session/failure.ts';
import { commandFor } from './bindings.ts';
import { Finder } from './finder.ts';
import { FLOWS } from './flows.ts';
import type { Key } from './keys.ts';
import { Previewer } from './previewer.ts';
import { mustWait, reduce } from './state/reduce.ts';
import type { Action, Notice, Question, State } from './state/state.ts';

const UPKEEP_MS = 10 * 60_000;
/** Chores start once the user has had time to type. */
const FIRST_UPKEEP_MS = 1000;

/** How the browser ends: with an exit code, with the demo, or with something to run once the terminal is free. */
export type Ending = number | 'demo' | { warnings: string[]; run(): Promise<number> };

/** What the browser needs from the process around it. */
export interface Surroundings {
  claudeFlags: string[];
  /** Reading stops by itself after each Enter. */
  listen(on: boolean): void;
  /** Delivers every key that is waiting in the terminal. */
  drain(): Promise<void>;
  write(text: string): void;
  /** Lends the terminal to another program. */
  away<T>(work: () => T | Promise<T>): Promise<T>;
  suspend(): Promise<void>;
}

/** Holds the state, feeds it keys in order, and runs one action at a time. */
export class Browser {
  readonly catalog: Catalog;
  readonly surroundings: Surroundings;
  state: State;
  readonly #listeners = new Set<() => void>();
  readonly #ending = Promise.withResolvers<Ending>();
  readonly #finder = new Finder(this);
  readonly #stops: (() => void)[] = [];
  /** Keys that have not had their turn. */
  #keys: Key[] = [];
  #drawn: State | undefined;
  /** An action is under way. It takes keys only while it has a question up. */
  #acting = false;
  /** Enter was pressed, so keys typed after it were meant for Claude Code and not for a question. */
  #surprising = false;
  #answer: ((command: string) => void) | undefined;

  constructor(catalog: Catalog, state: State, surroundings: Surroundings) {
    [this.catalog, this.state, this.surroundings] = [catalog, state, surroundings];
  }

  run(): Promise<Ending> {
    const previewer = new Previewer(this);
    const chores = setInterval(() => this.#upkeep(), UPKEEP_MS);
    let firstChores: NodeJS.Timeout | undefined;
    this.#stops.push(
      this.subscribe(() => {
        this.#finder.check();
        previewer.check();
      }),
      this.catalog.subscribe(() => {
        this.#finder.storeChanged();
        if (this.catalog.complete) firstChores ??= setTimeout(() => this.#upkeep(), FIRST_UPKEEP_MS);
      }),
      follow(this.catalog, (error) => (this.catalog.complete ? this.notify(messageOf(error), 'problem') : this.fail(error))),
      () => {
        for (const timer of [chores, firstChores]) clearTimeout(timer);
        previewer.close();
        this.#finder.close();
      },
    );
    previewer.check();
    this.surroundings.listen(true);
    return this.#ending.promise;
  }

  close(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly fail = (error: unknown): void => this.#ending.reject(error);

  end(ending: Ending): void {
    this.#acting = true;
    this.#answer = undefined;
    this.close();
    this.#ending.resolve(ending);
  }

  update(change: (state: State) => State): void {
    this.state = change(this.state);
    for (const listener of this.#listeners) listener();
  }

  notify(text: string, tone: Notice['tone'] = 'done'): void {
    this.update((state) => ({ ...state, notice: { text, tone } }));
  }

  press(keys: Key[]): void {
    const { results, criteria } = this.state;
    const seen = this.#keys.length === 0 && this.#drawn?.results === results && results.criteria === criteria;
    // The row that the user was looking at stays theirs while the rest of the store is read.
    if (seen && keys[0] && results.matches > 0 && mustWait(this.state, keys[0], true))
      this.state = { ...this.state, anchored: true };
    for (const key of keys) this.#keys.push(key);
    this.#takeKeys();
  }

  drawn(state: State): void {
    this.#drawn = state;
    this.#takeKeys();
  }

  /** Puts up a screen and waits for the command that leaves it. */
  async ask<M extends Question>(mode: M): Promise<{ command: string; mode: M }> {
    if (this.#surprising || (mode.kind === 'choice' && mode.screen === 'card')) await this.#dropKeys();
    this.#surprising = false;
    const { promise, resolve } = Promise.withResolvers<string>();
    this.update((state) => ({ ...state, mode }));
    this.#answer = resolve;
    this.surroundings.listen(true);
    this.#takeKeys();
    return { command: await promise, mode: this.state.mode as M };
  }

  /** Resolves once the list shows the store as it is now. */
  settled(): Promise<void> {
    return this.#finder.settled();
  }

  /** What was typed before a question could be seen does not answer it. */
  async #dropKeys(): Promise<void> {
    await this.surroundings.drain();
    this.#keys = this.#keys.filter(isQuit);
  }

  #takeKeys(): void {
    // A slow action goes on to its end, but does not hold on to the terminal.
    if (this.state.notice?.tone === 'busy' && this.#keys.some(isQuit)) this.end(EXIT.cancelled);
    while (this.#keys[0] && (!this.#acting || this.#answer)) {
      const drawn = this.#drawn?.results === this.state.results;
      const waiting = mustWait(this.state, this.#keys[0], drawn);
      // Quitting and suspending never wait for an index.
      const at = waiting
        ? this.#keys.findIndex(({ name }) => ['quit', 'suspend'].includes(commandFor('everywhere', name) ?? ''))
        : 0;
      if (at < 0) return;
      this.#take(this.#keys.splice(at, 1)[0] as Key);
      if (this.#keys.length === 0 && (!this.#acting || this.#answer)) this.surroundings.listen(true);
    }
  }

  #take(key: Key): void {
    const always = commandFor('everywhere', key.name);
    if (always === 'quit') return void this.end(EXIT.cancelled);
    if (always === 'suspend') return void setImmediate(this.surroundings.suspend);
    const { state, request } = reduce(this.state, key);
    this.update(() => state);
    if (request?.kind === 'leave') this.end(EXIT.done);
    if (request?.kind === 'act') void this.#act(request.action);
    if (request?.kind !== 'answer') return;
    this.surroundings.listen(false);
    this.#answer?.(request.command);
    this.#answer = undefined;
  }

  async #act(action: Action): Promise<void> {
    [this.#acting, this.#surprising] = [true, action === 'open'];
    // If this ends in Claude Code, the keys typed from now on are for it.
    this.surroundings.listen(false);
    try {
      const ending = await FLOWS[action](this);
      if (ending !== undefined) return this.end(ending);
    } catch (error) {
      this.notify(messageOf(error), 'problem');
    }
    await this.settled();
    this.#acting = false;
    this.update((state) => ({ ...state, mode: { kind: 'list' } }));
    this.surroundings.listen(true);
  }

  #upkeep(): void {
    if (this.#acting || !this.catalog.complete) return;
    upkeep(this.catalog).then(
      ([problem]) => problem && this.notify(problem.message, 'problem'),
      (error) => this.notify(messageOf(error), 'problem'),
    );
  }
}

function isQuit({ name }: Key): boolean {
  return commandFor('everywhere', name) === 'quit';
}
