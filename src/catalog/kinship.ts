import { sessionIdOf } from '../claude/store.ts';
import type { Facts } from '../session/facts.ts';
import type { Outline } from '../session/session.ts';
import type { Entry } from './entry.ts';

const UUID_LENGTH = 36;

/** What one transcript says about another. */
export class Kinship {
  /** The oldest file that starts with each row. */
  readonly #originals = new Map<string, Entry>();
  readonly #summaries = new Map<string, string>();

  add(entry: Entry, { firstUuid, summaries, parentId }: Facts): void {
    if (summaries) for (const [leaf, summary] of Object.entries(summaries)) this.#summaries.set(leaf, summary);
    if (!firstUuid || parentId) return;
    const rival = this.#originals.get(firstUuid);
    if (!rival || seniority(entry, rival) < 0) this.#originals.set(firstUuid, entry);
  }

  /** `--fork-session` may leave no mark but the rows that it copied. */
  parentOf({ id, path, facts }: Outline): string | null {
    if (facts.parentId) return facts.parentId;
    const original = facts.firstUuid === undefined ? undefined : this.#originals.get(facts.firstUuid);
    return original && original.path !== path && sessionIdOf(original.path) !== id ? sessionIdOf(original.path) : null;
  }

  /** Older versions write a session's summary into whichever file is open at the time. */
  summaryOf(facts: Facts): string | undefined {
    return facts.summary ?? (this.#summaries.size > 0 ? this.#summaries.get(facts.tail.lastUuid ?? '') : undefined);
  }
}

/** A copy that Claude Code or a sync tool set aside has more than the id in its name, and is not the original. */
function seniority(a: Entry, b: Entry): number {
  const setAside = ({ path }: Entry): number => Number(sessionIdOf(path).length > UUID_LENGTH);
  return setAside(a) - setAside(b) || a.born - b.born || (a.path < b.path ? -1 : 1);
}
