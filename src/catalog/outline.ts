import { sessionIdOf } from '../claude/store.ts';
import type { Facts } from '../session/facts.ts';
import { labelsOf, titleOf } from '../session/labels.ts';
import type { Outline } from '../session/session.ts';
import type { Entry } from './entry.ts';
import type { Kinship } from './kinship.ts';
import type { Place, Places } from './places.ts';

interface Surroundings {
  places: Places;
  folderOf(path: string, facts: Facts): string | null;
}

/** Each field is worked out when it is read, since looking for a name in ten thousand sessions reads few of them. */
export class LazyOutline implements Outline {
  declare readonly path: string;
  declare readonly facts: Facts;
  declare readonly entry: Entry;
  declare private readonly around: Surroundings;
  declare private readonly kinship: Kinship;

  constructor(entry: Entry, around: Surroundings, kinship: Kinship) {
    this.path = entry.path;
    this.facts = entry.facts;
    this.entry = entry;
    this.around = around;
    this.kinship = kinship;
  }

  get id(): string {
    return sessionIdOf(this.path);
  }

  get name(): string | null {
    return this.facts.name ?? null;
  }

  get title(): string {
    return titleOf(this.facts, this.kinship.summaryOf(this.facts));
  }

  get labels(): string {
    const summary = this.kinship.summaryOf(this.facts);
    return summary === undefined ? this.entry.labels : labelsOf(this.facts, summary);
  }

  get cwd(): string | null {
    return this.around.folderOf(this.path, this.facts);
  }

  get worktree(): string | null {
    return this.traced()?.worktree ?? null;
  }

  get project(): string | null {
    return this.traced()?.project ?? null;
  }

  get place(): string {
    return this.traced()?.label ?? '';
  }

  get parentId(): string | null {
    return this.kinship.parentOf(this.entry);
  }

  traced(): Place | undefined {
    const { cwd, facts } = this;
    return cwd === null ? undefined : this.around.places.trace(cwd, cwd === facts.worktree ? facts.worktreeOrigin : undefined);
  }
}
