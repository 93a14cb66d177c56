import { sessionIdOf } from '../claude/store.ts';
import type { Facts } from '../session/facts.ts';
import type { Entry } from './entry.ts';

const UUID_LENGTH = 36;

/** What one transcript says about another. Where they disagree the senior one wins, in whatever order they are added. */
export class Kinship {
  /** The oldest file of each lineage. */
  readonly #originals = new Map<number, Entry>();
  /** The file that holds the summary of each last row. */
  readonly #summarisers = new Map<string, Entry>();

  add(entry: Entry): void {
    const { lineage, facts } = entry;
    if (facts.summaries) for (const leaf of Object.keys(facts.summaries)) keepSenior(this.#summarisers, leaf, entry);
    if (lineage !== undefined && !facts.parentId) keepSenior(this.#originals, lineage, entry);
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
    const leaf = this.#summarisers.size > 0 ? facts.tail.lastUuid : undefined;
    return leaf === undefined ? undefined : this.#summarisers.get(leaf)?.facts.summaries?.[leaf];
  }
}

function keepSenior<Key>(holders: Map<Key, Entry>, key: Key, entry: Entry): void {
  const rival = holders.get(key);
  if (!rival || seniority(entry, rival) < 0) holders.set(key, entry);
}

/** A copy that Claude Code or a sync tool set aside has more than the id in its name, and is not the original. */
function seniority(a: Entry, b: Entry): number {
  const setAside = ({ path }: Entry): number => Number(sessionIdOf(path).length > UUID_LENGTH);
  return setAside(a) - setAside(b) || a.born - b.born || (a.path < b.path ? -1 : 1);
}
