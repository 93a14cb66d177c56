import { sessionIdOf } from '../claude/store.ts';
import type { Facts } from '../session/facts.ts';
import type { Entry } from './entry.ts';

const UUID_LENGTH = 36;

/** What one transcript says about another. */
export class Kinship {
  /** The oldest file of each lineage. */
  readonly #originals = new Map<number, Entry>();
  readonly #summaries = new Map<string, string>();

  add(entry: Entry): void {
    const { lineage, facts } = entry;
    const { summaries } = facts;
    if (summaries) for (const [leaf, summary] of Object.entries(summaries)) this.#summaries.set(leaf, summary);
    if (lineage === undefined || facts.parentId) return;
    const rival = this.#originals.get(lineage);
    if (!rival || seniority(entry, rival) < 0) this.#originals.set(lineage, entry);
  }

  /** `--fork-session` may leave no mark but the rows that it copied. */
  parentOf(entry: Entry): string | null {
    const { lineage, facts } = entry;
    if (facts.parentId) return facts.parentId;
    const original = lineage === undefined ? undefined : this.#originals.get(lineage);
    if (!original || original === entry || original.facts.firstUuid !== facts.firstUuid) return null;
    return sessionIdOf(original.path) === sessionIdOf(entry.path) ? null : sessionIdOf(original.path);
  }

  /** Older versions write a session's summary into whichever file is open at the time. */
  summaryOf(facts: Facts): string | undefined {
    return this.#summaries.size > 0 ? this.#summaries.get(facts.tail.lastUuid ?? '') : undefined;
  }
}

/** A copy that Claude Code or a sync tool set aside has more than the id in its name, and is not the original. */
function seniority(a: Entry, b: Entry): number {
  const setAside = ({ path }: Entry): number => Number(sessionIdOf(path).length > UUID_LENGTH);
  return setAside(a) - setAside(b) || a.born - b.born || (a.path < b.path ? -1 : 1);
}
