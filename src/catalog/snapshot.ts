import type { Retention } from '../claude/settings.ts';
import { newestFirst, type Outline, type Session } from '../session/session.ts';
import { type Entry, inOrder } from './entry.ts';
import { Kinship } from './kinship.ts';
import { LazyOutline } from './outline.ts';
import { eachPacedInGroups } from './pace.ts';
import type { Survey } from './survey.ts';

/** The store at one moment. Sessions are worked out when they are first asked for, since most commands need only one. */
export class Snapshot {
  readonly survey: Survey;
  #entries: Entry[] = [];
  #kinship = new Kinship();
  #retention: Retention | undefined;
  #sessions: Session[] | undefined;

  constructor(survey: Survey) {
    this.survey = survey;
  }

  /** Retention, forks and lost worktrees depend on all sessions, so every entry is added before any is assessed. */
  add(entry: Entry): void {
    const { facts } = entry;
    const folder = this.survey.folderOf(entry.path, facts);
    if (folder !== null) this.survey.places.of(folder);
    this.#kinship.add(entry);
    this.#entries.push(entry);
  }

  get retention(): Retention {
    this.#retention ??= this.survey.settings.retention(this.survey.places.existing());
    return this.#retention;
  }

  get sessions(): Session[] {
    this.#sessions ??= [...this.stream()];
    return this.#sessions;
  }

  /** Like `sessions`, but each is worked out when its turn comes, and not kept. */
  *stream(): Generator<Session> {
    for (const entry of inOrder(this.#entries)) yield this.assess(entry);
  }

  /** Works out `sessions` without holding up key presses. */
  async prepare(): Promise<void> {
    const sessions: Session[] = [];
    await eachPacedInGroups(this.#entries, (entry) => sessions.push(this.assess(entry)));
    this.#sessions = sessions.sort(newestFirst);
  }

  /**
   * The next snapshot, if sessions have only grown or changed hands: it works out just those again, so that a busy session
   * costs the same in a store of any size. Undefined if anything came, went or moved.
   */
  patched(entries: Map<string, Entry>, survey: Survey): Snapshot | undefined {
    if (!this.#sessions || entries.size !== this.#entries.length) return undefined;
    const changed = new Set<string>();
    for (const before of this.#entries) {
      const after = entries.get(before.path);
      if (after === before) continue;
      if (!after || bearing(after, survey) !== bearing(before, this.survey)) return undefined;
      changed.add(after.path);
    }
    const concerned = new Set([...this.survey.idsConcerned(), ...survey.idsConcerned()]);
    const next = new Snapshot(survey);
    [next.#entries, next.#kinship, next.#retention] = [[...entries.values()], this.#kinship, this.retention];
    next.#sessions = this.#sessions
      .map((old) => (changed.has(old.path) || concerned.has(old.id) ? next.assess(entries.get(old.path) as Entry) : old))
      .sort(newestFirst);
    return next;
  }

  /** Like filtering `sessions`, but only those that pass are worked out. */
  where(test: (outline: Outline) => boolean): Session[] {
    if (this.#sessions) return this.#sessions.filter(test);
    const chosen = this.#entries.filter((entry) => test(new LazyOutline(entry, this.survey, this.#kinship)));
    return chosen.map((entry) => this.assess(entry)).sort(newestFirst);
  }

  /** A newer survey gives the session as it is now. */
  assess(entry: Entry, survey = this.survey): Session {
    return survey.assess(entry, this.#kinship, this.retention);
  }
}

/** What an entry contributes to the sessions around it. */
function bearing({ path, facts, born }: Entry, survey: Survey): string {
  return JSON.stringify([survey.folderOf(path, facts), facts.firstUuid, facts.parentId, facts.summaries, born]);
}
