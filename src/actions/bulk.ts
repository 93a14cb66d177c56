import { eachPaced } from '../catalog/pace.ts';
import { messageOf } from '../session/failure.ts';
import { count, grouped } from '../text/units.ts';

const MOST_NAMED = 5;
const LONGEST_TITLE = 40;

export type OnProgress = (done: number, total: number) => void;

/** What a plan will do, or what a run did, in plain sentences. */
export interface Account {
  summary: string[];
  warnings: string[];
}

export interface Outcome extends Account {
  /** How many things were left as they were. Each has a warning. */
  skipped: number;
}

/** Work on many sessions, in which a failure costs only the one that it happened to. */
export class Bulk {
  readonly warnings: string[] = [];
  readonly #verb: string;
  readonly #total: number;
  readonly #onProgress: OnProgress | undefined;
  #done = 0;

  /** `verb` is a past participle, such as `purged`. */
  constructor(verb: string, total: number, onProgress?: OnProgress) {
    this.#verb = verb;
    this.#total = total;
    this.#onProgress = onProgress;
  }

  /** Gives the things for which `work` succeeded, letting key presses through. */
  async each<T extends { title: string }>(things: T[], work: (thing: T) => unknown): Promise<T[]> {
    const done: T[] = [];
    for (const thing of things) {
      try {
        await work(thing);
        done.push(thing);
      } catch (error) {
        this.skip(thing, messageOf(error));
      }
      await eachPaced([thing], () => this.#onProgress?.(++this.#done, this.#total));
    }
    return done;
  }

  skip(thing: { title: string }, reason: string): void {
    this.warnings.push(`${quoted(thing)} was not ${this.#verb}. ${reason}`);
  }

  outcome(summary: string[]): Outcome {
    return { summary, warnings: this.warnings, skipped: this.warnings.length };
  }
}

/** `"auth-refactor"` or `12 sessions` */
export function subject(sessions: { title: string }[]): string {
  const [only, ...others] = sessions;
  return only && others.length === 0 ? quoted(only) : count(sessions.length, 'session');
}

/** `Pinned: "a", "b".`, or nothing if there are none. */
export function callOut(label: string, sessions: { title: string }[]): string[] {
  const more = sessions.length > MOST_NAMED ? ` and ${grouped(sessions.length - MOST_NAMED)} more` : '';
  return sessions.length > 0 ? [`${label}: ${sessions.slice(0, MOST_NAMED).map(quoted).join(', ')}${more}.`] : [];
}

/** `"auth-refactor"`, `12 sessions and 3 sets of leftover files` */
export function contents<T extends { title: string }>(things: T[], isSession: (thing: T) => boolean): string {
  const sessions = things.filter(isSession);
  const leftovers = `${count(things.length - sessions.length, 'set')} of leftover files`;
  if (sessions.length === things.length) return subject(sessions);
  return sessions.length > 0 ? `${count(sessions.length, 'session')} and ${leftovers}` : leftovers;
}

export function quoted({ title }: { title: string }): string {
  const letters = [...title];
  return `"${letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE - 1).join('')}…` : title}"`;
}
