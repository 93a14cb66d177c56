import { isAbsolute } from 'node:path';
import { ifPresent, ignore, readJson, statIfPresent } from '../claude/disk.ts';
import { asString, type JsonObject } from '../claude/json.ts';
import { type Checkout, linkedWorktrees, type Repositories } from '../claude/repository.ts';
import { folderName } from '../session/place.ts';
import { writeAtomically } from '../vault/atomic.ts';

export interface Place extends Checkout {
  exists: boolean;
  /** `api`, or `api/wt-auth` for a linked worktree. */
  label: string;
}

/** Which project each folder belongs to. Worktrees are remembered in the cache, since git forgets one that is removed. */
export class Places {
  readonly #places = new Map<string, Place>();
  readonly #repositories: Repositories;
  readonly #file: string;
  readonly #remembered: JsonObject;
  #learned = false;
  #orphans: Map<string, string> | undefined;

  constructor(repositories: Repositories, cache: string) {
    this.#repositories = repositories;
    this.#file = `${cache}/worktrees.json`;
    this.#remembered = readJson(this.#file, ignore) ?? {};
  }

  /** The place of a folder, going only by what is on disk now. */
  of(folder: string): Place {
    const known = this.#places.get(folder);
    if (known) return known;
    let unreadable = false;
    const stats = isAbsolute(folder) ? statIfPresent(folder, () => (unreadable = true)) : undefined;
    const checkout = this.#repositories.checkoutOf(folder) ?? { worktree: folder, project: folder };
    const place = placeAt(checkout.worktree, checkout.project, unreadable || stats?.isDirectory() === true);
    if (place.exists && place.worktree !== place.project && this.#remembered[place.worktree] !== place.project) {
      this.#remembered[place.worktree] = place.project;
      this.#learned = true;
    }
    this.#places.set(folder, place);
    return place;
  }

  /** The same, but a worktree that has gone is traced to its repository: by `origin`, by memory, or by git's own records. */
  trace(folder: string, origin: string | undefined): Place {
    const place = this.of(folder);
    if (place.exists || place.worktree !== place.project) return place;
    if (origin) return placeAt(folder, this.of(origin).project, false);
    this.#orphans ??= this.#knownWorktrees();
    for (let worktree = folder; worktree.includes('/'); worktree = worktree.slice(0, worktree.lastIndexOf('/'))) {
      const project = this.#orphans.get(worktree);
      if (project) return placeAt(worktree, project, false);
    }
    return place;
  }

  /** The folders asked about so far that exist, in an order that does not depend on the asking. */
  existing(): string[] {
    return [...this.#places].flatMap(([folder, { exists }]) => (exists ? [folder] : [])).sort();
  }

  save(): void {
    if (this.#learned)
      ifPresent(this.#file, () => writeAtomically(this.#file, JSON.stringify(this.#remembered), { flush: false }), ignore);
    this.#learned = false;
  }

  #knownWorktrees(): Map<string, string> {
    const projects = new Set(this.existing().map((folder) => this.of(folder).project));
    return new Map([
      ...Object.entries(this.#remembered).map(([worktree, project]) => [worktree, asString(project) ?? worktree] as const),
      ...[...projects].flatMap((project) => linkedWorktrees(project).map((worktree) => [worktree, project] as const)),
    ]);
  }
}

function placeAt(worktree: string, project: string, exists: boolean): Place {
  const label = worktree === project ? folderName(project) : `${folderName(project)}/${folderName(worktree)}`;
  return { worktree, project, exists, label };
}
