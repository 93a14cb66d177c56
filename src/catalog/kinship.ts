import { sessionIdOf } from '../claude/store.ts';
import type { Entry } from './entry.ts';

const UUID_LENGTH = 36;

/** What one transcript says about another. */
export class Kinship {
  /** The oldest file that starts with each row. */
  readonly #originals = new Map<string, Entry>();
  readonly #summaries = new Map<string, string>();

  add(entry: Entry): void {
    const { firstUuid, summaries, parentId } = entry.facts;
    if (summaries) for (const [leaf, summary] of Object.entries(summaries)) this.#summaries.set(leaf, summary);
    // A copy that Claude Code or a sync tool set aside has more than the id in its name, and is nobody's parent.
    if (!firstUuid || parentId || sessionIdOf(entry.path).length > UUID_LENGTH) return;
    const rival = this.#originals.get(firstUuid);
    if (!rival || (entry.born - rival.born || (entry.path < rival.path ? -1 : 1)) < 0) this.#originals.set(firstUuid, entry);
  }

  /** `--fork-session` may leave no mark but the rows that it copied. */
  parentOf({ facts, path }: Entry, id: string): string | null {
    if (facts.parentId) return facts.parentId;
    const original = facts.firstUuid === undefined ? undefined : this.#originals.get(facts.firstUuid);
    return original && original.path !== path && sessionIdOf(original.path) !== id ? sessionIdOf(original.path) : null;
  }

  /** Older versions write a session's summary into whichever file is open at the time. */
  summaryOf({ facts }: Entry): string | undefined {
    return facts.summary ?? (this.#summaries.size > 0 ? this.#summaries.get(facts.tail.lastUuid ?? '') : undefined);
  }
}
