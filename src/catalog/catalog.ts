import { ignore, type Report } from '../claude/disk.ts';
import type { ClaudeHome } from '../claude/home.ts';
import type { Retention } from '../claude/settings.ts';
import { EXIT, Failure, messageOf, type Problem } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import { newestFirst, type Session } from '../session/session.ts';
import type { Config } from '../vault/config.ts';
import { updateNotes } from '../vault/notes.ts';
import type { Vault } from '../vault/vault.ts';
import { Cache } from './cache.ts';
import { compare, compareAll, compareRecent } from './changes.ts';
import { type Context, contextFor } from './context.ts';
import { type Entry, type Job, scanBatch } from './entry.ts';
import { Kinship } from './kinship.ts';
import { eachPaced } from './pace.ts';
import { cost, scanAll } from './scan-pool.ts';
import { Survey } from './survey.ts';

const GLANCE_BYTES = 12 * 2 ** 20;
const GLANCE_FILES = 50;
const PROGRESS_INTERVAL = 250;

export interface RefreshOptions {
  /** Look at these transcripts only; `[]` works out states again without looking at any. */
  only?: string[];
  /** Keep this thread free for key presses, and publish sessions as they are found. */
  background?: boolean;
}

/** Every session on the machine. */
export class Catalog implements Context {
  readonly host: Host;
  readonly home: ClaudeHome;
  readonly vault: Vault;
  readonly config: Config;
  readonly cache: Cache;
  /** Newest first, empty ones included. A change replaces the array. */
  sessions: Session[] = [];
  /** The whole store has been read at least once. */
  complete = false;
  /** Transcripts scanned so far, while a scan is under way. */
  progress: { done: number; total: number } | null = null;
  retention: Retention = { days: 0, source: null };
  /** Folders and files of the store that could not be listed, so that sessions may be missing. */
  storeProblems: Problem[] = [];
  /** What `sessions` was worked out from. */
  survey: Survey;
  #cacheProblems: Problem[] = [];
  #kinship = new Kinship();
  #turn: Promise<unknown> = Promise.resolve();
  readonly #listeners = new Set<() => void>();
  readonly #closing = new AbortController();

  constructor(host: Host) {
    ({ host: this.host, home: this.home, vault: this.vault, config: this.config } = contextFor(host));
    this.cache = new Cache(this.vault.cache);
    this.survey = new Survey(this);
  }

  /** Everything that could not be used, except damaged transcripts, which say so themselves. */
  get problems(): Problem[] {
    return [...this.storeProblems, ...this.survey.problems, ...this.#cacheProblems];
  }

  /** Calls back whenever `sessions` or `progress` changes. Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Finds the newest sessions at once, for the first screen. */
  glance(): void {
    this.cache.loadRecent();
    let budget = GLANCE_BYTES;
    const jobs = compareRecent(this.cache, this, ignore);
    const affordable = jobs.slice(0, GLANCE_FILES).filter((job) => {
      if (cost(job) > budget) return false;
      budget -= cost(job);
      return true;
    });
    this.#scanHere(affordable);
    const outdated = new Set(jobs.map(({ file, earlier }) => earlier?.ctime !== file.ctime && earlier));
    const entries = [...this.cache.entries.values()].filter((entry) => !outdated.has(entry));
    for (const entry of entries) this.#note(entry, this.survey, this.#kinship);
    this.retention = this.survey.settings.retention(this.survey.places.existing());
    this.sessions = entries.map((entry) => this.survey.assess(entry, this.#kinship, this.retention)).sort(newestFirst);
  }

  /** Brings `sessions` up to date with the disk. Calls take turns. */
  refresh({ only, background = false }: RefreshOptions = {}): Promise<void> {
    return this.#inTurn(async () => {
      await this.cache.loadAll();
      const problems: Problem[] = [];
      const report: Report = (problem) => problems.push(problem);
      if (this.complete && !only) this.cache.dropTextless();
      const jobs = only
        ? only.flatMap((path) => compare(this.cache, path, report) ?? [])
        : await compareAll(this.cache, this, report);
      if (!only) this.storeProblems = problems;
      await this.#scan(jobs, background);
      this.#closing.signal.throwIfAborted();
      await this.#publish(this.complete || !only);
    }).catch((error) => {
      if (!this.#closing.signal.aborted) throw error;
    });
  }

  /** Reads these transcripts and their circumstances from disk now. Those that have gone are left out. */
  recheck(paths: string[]): Session[] {
    this.#scanHere(paths.flatMap((path) => compare(this.cache, path, ignore) ?? []));
    const survey = new Survey(this);
    return paths.flatMap((path) => {
      const entry = this.cache.entries.get(path);
      return entry ? [survey.assess(entry, this.#kinship, this.retention)] : [];
    });
  }

  /** A session as it is on disk now. Every action starts here. */
  current({ path, title }: Pick<Session, 'path' | 'title'>): Session {
    const [session] = this.recheck([path]);
    if (!session) throw new Failure(`${title} is no longer there: ${path} has gone.`, EXIT.notFound);
    return session;
  }

  /** Stores the index, and what must outlast Claude Code's own records. Failing to is a problem, never an error. */
  save(): Promise<void> {
    return this.#inTurn(async () => {
      const report = (error: unknown): number => this.#cacheProblems.push({ path: this.vault.cache, message: messageOf(error) });
      this.#cacheProblems = [];
      this.survey.places.save();
      await Promise.all([this.cache.save().catch(report), this.#rememberCrashes().catch(report)]);
    });
  }

  /** Stops any scan, and saves what has been read. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.save();
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(ignore);
    return result;
  }

  #scanHere(jobs: Job[]): void {
    for (const result of scanBatch(jobs, this.vault.cache)) this.cache.accept(result);
  }

  async #scan(jobs: Job[], background: boolean): Promise<void> {
    if (jobs.length === 0) return;
    let [done, due] = [0, 0];
    let publishing: Promise<void> | undefined;
    await scanAll(
      jobs,
      { cache: this.vault.cache, entry: this.host.entry, background, signal: this.#closing.signal },
      (results) => {
        for (const result of results) this.cache.accept(result);
        done += results.length;
        if (performance.now() < due || publishing || done === jobs.length) return;
        due = performance.now() + PROGRESS_INTERVAL;
        this.progress = { done, total: jobs.length };
        if (!background) return this.#notify();
        publishing = this.#publish(this.complete)
          .catch(ignore)
          .then(() => (publishing = undefined));
      },
    );
    await publishing;
    this.progress = null;
  }

  async #publish(complete: boolean): Promise<void> {
    const [survey, kinship, entries] = [new Survey(this), new Kinship(), [...this.cache.entries.values()]];
    await eachPaced(entries, (entry) => this.#note(entry, survey, kinship));
    const retention = survey.settings.retention(survey.places.existing());
    const sessions: Session[] = [];
    await eachPaced(entries, (entry) => sessions.push(survey.assess(entry, kinship, retention)));
    [this.survey, this.#kinship, this.retention, this.complete] = [survey, kinship, retention, complete];
    this.sessions = sessions.sort(newestFirst);
    this.#notify();
  }

  /** Retention, forks and lost worktrees depend on all sessions, so each is noted before any is assessed. */
  #note(entry: Entry, survey: Survey, kinship: Kinship): void {
    const folder = survey.folderOf(entry);
    if (folder !== null) survey.places.of(folder);
    kinship.add(entry);
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }

  async #rememberCrashes(): Promise<void> {
    const { crashes } = this.survey.processes;
    for (const { id, flags, notes, modifiedAt } of crashes.size > 0 ? this.sessions : []) {
      const at = crashes.get(id)?.lastSeenAt;
      if (at === undefined || at === notes.crash?.at || !flags.includes('was-open')) continue;
      updateNotes(this.vault, id, { crash: { at, modifiedAt } });
    }
  }
}
