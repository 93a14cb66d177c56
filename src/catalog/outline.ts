import { sessionIdOf } from '../claude/store.ts';
import type { Facts } from '../session/facts.ts';
import type { Outline } from '../session/session.ts';
import type { Kinship } from './kinship.ts';
import type { Place, Places } from './places.ts';

interface Surroundings {
  places: Places;
  folderOf(path: string, facts: Facts): string | null;
}

/** Each field is worked out when it is read, since looking for a name in ten thousand sessions reads few of them. */
export class LazyOutline implements Outline {
  readonly path: string;
  readonly facts: Facts;
  readonly id: string;
  readonly #around: Surroundings;
  readonly #kinship: Kinship;
  #place: Place | undefined;

  constructor(path: string, facts: Facts, around: Surroundings, kinship: Kinship) {
    this.path = path;
    this.facts = facts;
    this.id = sessionIdOf(path);
    this.#around = around;
    this.#kinship = kinship;
  }

  get name(): string | null {
    return this.facts.name ?? null;
  }

  get title(): string {
    const { facts } = this;
    return facts.name ?? facts.generatedTitle ?? this.#kinship.summaryOf(facts) ?? facts.opening ?? '(untitled)';
  }

  get cwd(): string | null {
    return this.#around.folderOf(this.path, this.facts);
  }

  get worktree(): string | null {
    return this.#traced()?.worktree ?? null;
  }

  get project(): string | null {
    return this.#traced()?.project ?? null;
  }

  /** Outside a repository, and on a detached head, Claude Code records `HEAD`. */
  get gitBranch(): string | null {
    const branch = this.facts.tail.gitBranch;
    return branch === undefined || branch === 'HEAD' ? null : branch;
  }

  #traced(): Place | undefined {
    if (this.#place) return this.#place;
    const { cwd, facts } = this;
    if (cwd !== null) this.#place = this.#around.places.trace(cwd, cwd === facts.worktree ? facts.worktreeOrigin : undefined);
    return this.#place;
  }
}
