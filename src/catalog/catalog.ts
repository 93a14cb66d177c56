import { ignore } from '../claude/disk.ts';
import type { ClaudeHome } from '../claude/home.ts';
import type { Retention } from '../claude/settings.ts';
import { EXIT, Failure, messageOf, type Problem } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import type { Outline, Session } from '../session/session.ts';
import type { Config } from '../vault/config.ts';
import type { Vault } from '../vault/vault.ts';
import { Cache } from './cache.ts';
import { compareAll, compareEach, textJobs } from './changes.ts';
import { type Context, contextFor } from './context.ts';
import { rememberCrashes } from './crashes.ts';
import { type Job, scanBatch } from './entry.ts';
import { glanceAt } from './glance.ts';
import { eachPacedInGroups } from './pace.ts';
import { scanAll } from './scan-pool.ts';
import { Snapshot } from './snapshot.ts';
import { Survey } from './survey.ts';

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
  /** The whole store has been read at least once. */
  complete = false;
  /** Transcripts scanned so far, while a scan is under way. */
  progress: { done: number; total: number } | null = null;
  /** Folders and files of the store that could not be listed, so that sessions may be missing. */
  storeProblems: Problem[] = [];
  #latest: Snapshot | undefined;
  #cacheProblems: Problem[] = [];
  #publishes = 0;
  #turn: Promise<unknown> = Promise.resolve();
  readonly #listeners = new Set<() => void>();
  readonly #closing = new AbortController();

  constructor(host: Host) {
    ({ host: this.host, home: this.home, vault: this.vault, config: this.config } = contextFor(host));
    this.cache = new Cache(this.vault.cache);
  }

  /** Newest first, empty ones included. A change replaces the array. */
  get sessions(): Session[] {
    return this.#snapshot.sessions;
  }

  /** What `sessions` is worked out from. */
  get survey(): Survey {
    return this.#snapshot.survey;
  }

  get retention(): Retention {
    return this.#snapshot.retention;
  }

  /** Like going through `sessions`, but cheaper for a caller that stops early or keeps few. */
  stream(): Iterable<Session> {
    return this.#snapshot.stream();
  }

  /** Like filtering `sessions`, but much cheaper when few pass. */
  where(test: (outline: Outline) => boolean): Session[] {
    return this.#snapshot.where(test);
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
    this.#latest = new Snapshot(this.survey);
    for (const entry of glanceAt(this.cache, this.home)) this.#snapshot.add(entry);
  }

  /** Brings `sessions` up to date with the disk. Calls take turns. */
  refresh({ only, background = false }: RefreshOptions = {}): Promise<void> {
    if (only && this.progress) {
      // An action does not wait for a long scan to show its effect.
      this.#update(only);
      return this.#publish(this.complete, true);
    }
    return this.#inTurn(async () => {
      await this.cache.loadAll();
      await (only ? this.#refreshSome(only, background) : this.#refreshAll(background));
    }).catch((error) => {
      this.progress = null;
      if (!this.#closing.signal.aborted) throw error;
    });
  }

  /** Reads these transcripts and their circumstances from disk now. Those that have gone are left out. */
  recheck(paths: string[]): Session[] {
    this.#update(paths);
    const survey = new Survey(this);
    return paths.flatMap((path) => {
      const entry = this.cache.entries.get(path);
      return entry ? [this.#snapshot.assess(entry, survey)] : [];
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
      await this.cache.save().catch(report);
      rememberCrashes(this.#snapshot, this.vault, (problem) => this.#cacheProblems.push(problem));
    });
  }

  /** Stops any scan, and saves what has been read. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.save();
  }

  get #snapshot(): Snapshot {
    this.#latest ??= new Snapshot(new Survey(this));
    return this.#latest;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(ignore);
    return result;
  }

  async #refreshSome(paths: string[], background: boolean): Promise<void> {
    await this.#scan(compareEach(this.cache, paths), background);
    const patched = background && this.#snapshot.patched(this.cache.entries, new Survey(this, this.survey.places));
    if (patched) this.#show(patched);
    else await this.#publish(this.complete, background);
  }

  async #refreshAll(background: boolean): Promise<void> {
    const problems: Problem[] = [];
    if (this.complete) this.cache.dropLostText();
    const jobs = await compareAll(this.cache, this, (problem) => problems.push(problem));
    this.storeProblems = problems;
    await this.#scan(jobs, background);
    const forText = textJobs(this.cache);
    if (forText.length > 0) {
      this.progress = { done: 0, total: forText.length };
      // The list need not wait for the text.
      if (background) await this.#publish(true, background);
      await this.#scan(forText, background);
    }
    await this.#publish(true, background);
  }

  #update(paths: string[]): void {
    for (const result of scanBatch(compareEach(this.cache, paths), this.vault.cache)) this.cache.accept(result);
  }

  async #scan(jobs: Job[], background: boolean): Promise<void> {
    this.#closing.signal.throwIfAborted();
    if (jobs.length === 0) return;
    let [done, due] = [0, 0];
    let publishing: Promise<void> | undefined;
    await scanAll(
      jobs,
      { cache: this.vault.cache, entry: this.host.entry, background, signal: this.#closing.signal },
      (results) => {
        for (const result of results) this.cache.accept(result);
        done += results.length;
        if (Date.now() < due || publishing || done === jobs.length) return;
        due = Date.now() + PROGRESS_INTERVAL;
        this.progress = { done, total: jobs.length };
        if (!background) return this.#notify();
        publishing = this.#publish(this.complete, background)
          .catch(ignore)
          .then(() => (publishing = undefined));
      },
    );
    await publishing;
    this.progress = null;
    this.#closing.signal.throwIfAborted();
  }

  async #publish(complete: boolean, background: boolean): Promise<void> {
    const [snapshot, turn] = [new Snapshot(new Survey(this)), ++this.#publishes];
    await eachPacedInGroups([...this.cache.entries.values()], (entry) => snapshot.add(entry));
    if (background) await snapshot.prepare();
    this.complete ||= complete;
    // One that began later knows more.
    if (turn === this.#publishes) this.#show(snapshot);
  }

  #show(snapshot: Snapshot): void {
    this.#latest = snapshot;
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
