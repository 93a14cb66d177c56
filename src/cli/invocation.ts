import { recover, upkeep } from '../actions/upkeep.ts';
import { Catalog } from '../catalog/catalog.ts';
import { briefly } from '../catalog/optimiser.ts';
import { resolveExactly, resolveLikeliest, Unresolved } from '../catalog/resolve.ts';
import { EXIT } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import type { Session } from '../session/session.ts';
import { say } from './output.ts';
import { withProgress } from './progress.ts';

/** One run of the command line: what every command needs, loaded when it is first asked for. */
export class Invocation {
  readonly host: Host;
  /** What followed `--`. */
  claudeFlags: string[] = [];
  exitCode: number = EXIT.done;
  #catalog: Catalog | undefined;

  constructor(host: Host) {
    this.host = host;
  }

  /** There is a terminal to open the browser on. */
  get interactive(): boolean {
    return Boolean(process.stdout.isTTY && this.host.env.TERM !== 'dumb' && process.stdin.isTTY);
  }

  /** Every session, as on disk now. Their text is indexed only for a command that will search it. */
  async catalog({ withText = false } = {}): Promise<Catalog> {
    const catalog = this.#open();
    if (catalog.complete) return catalog;
    catalog.cache.withText = withText;
    await withProgress('Reading sessions:', (update) => {
      const stop = catalog.subscribe(() => catalog.progress && update(catalog.progress.done, catalog.progress.total));
      return catalog.refresh().finally(stop);
    });
    for (const { message } of catalog.storeProblems) say(`Some sessions may be missing: ${message}`);
    return catalog;
  }

  /** The one session that SESSION names, for a command that changes or runs something. */
  async exactly(text: string): Promise<Session> {
    return briefly(async () => resolveExactly(await this.catalog(), text));
  }

  /** The session that SESSION most likely means. If that is unsure the browser opens instead, and this gives undefined. */
  async likeliest(text: string, { json, dryRun }: { json?: boolean; dryRun?: boolean } = {}): Promise<Session | undefined> {
    try {
      const { session, note } = await briefly(async () => resolveLikeliest(await this.catalog(), text));
      say(note);
      return session;
    } catch (error) {
      if (!(error instanceof Unresolved) || !this.interactive || json || dryRun) throw error;
      await this.browse([text]);
      return undefined;
    }
  }

  async browse(words: string[], here = false): Promise<void> {
    const { browse } = await import('./browse.ts');
    this.#open().cache.withText = true;
    this.exitCode = await browse(this.#open(), { query: words.join(' '), here, claudeFlags: this.claudeFlags });
  }

  /** The chores that can wait until the user has their answer. */
  async finish(): Promise<void> {
    if (this.#catalog?.complete) for (const { message } of await upkeep(this.#catalog)) say(message);
    await this.#catalog?.close();
  }

  #open(): Catalog {
    if (!this.#catalog) {
      this.#catalog = new Catalog(this.host);
      recover(this.#catalog);
    }
    return this.#catalog;
  }
}
