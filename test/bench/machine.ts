import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { put } from '../../src/demo/files.ts';
import { SessionFile } from '../../src/demo/session-file.ts';
import { claudeBinary } from '../support/oracles.ts';
import { REPRISE } from '../support/run.ts';
import { type Place, TimedPty, timeCommand } from './launch.ts';
import { peakIn } from './probe.ts';
import { isIntact, type Store } from './store/cache.ts';
import { FAR, NEWEST } from './store/generate.ts';
import { addGuest, type Guest, type GuestShape } from './store/guest.ts';

const KEEP_STATUS = fileURLToPath(new URL('keep-status.cjs', import.meta.url));

/** What the `claude` on the PATH prints when it is started, ahead of its folder and arguments. */
export const STARTED = 'claude started in';

/** A store with a clean environment around it. reprise's own folders are new, and go when it is closed. */
export class Machine implements Place {
  readonly store: Store;
  readonly scratch: string;
  readonly cwd: string;
  readonly env: Record<string, string>;
  /** The session that a live process holds. */
  readonly running: SessionFile;
  readonly #guest: Guest | undefined;
  #warm: 'nothing' | 'index' | 'browser' = 'nothing';

  constructor(store: Store, guest?: GuestShape) {
    const { home, word } = store;
    this.store = store;
    this.cwd = store.cwd;
    this.scratch = mkdtempSync(join(home.root, 'run-'));
    const script = `[ "$1" = --version ] && exec "$BENCH_CLAUDE" --version\necho "${STARTED} $PWD with $*"`;
    put(join(this.scratch, 'bin/claude'), `#!/bin/sh\n${script}\n`, 0o700);
    this.env = {
      ...home.variables,
      PATH: join(this.scratch, 'bin'),
      TERM: 'xterm-256color',
      LANG: 'C.UTF-8',
      XDG_CACHE_HOME: join(this.scratch, 'cache'),
      XDG_DATA_HOME: join(this.scratch, 'data'),
      BENCH_CLAUDE: claudeBinary(),
      BENCH_STATUS_FILE: join(this.scratch, 'status'),
    };
    this.running = new SessionFile(home, word.path, word.cwd).live();
    this.#guest = guest && addGuest(store, guest);
  }

  get guest() {
    if (!this.#guest) throw new Error('This machine has no guest session.');
    return this.#guest;
  }

  /** Times a command of reprise. */
  reprise(...args: string[]) {
    return timeCommand([process.execPath, REPRISE, ...args], this);
  }

  /** The same, with its peak memory. */
  async weigh(...args: string[]) {
    const result = await timeCommand([process.execPath, '--require', KEEP_STATUS, REPRISE, ...args], this);
    return { ...result, memory: peakIn(readFileSync(join(this.scratch, 'status'), 'utf8')) };
  }

  /** Runs reprise on a terminal. */
  terminal<T>(args: string[], use: (app: TimedPty) => Promise<T>) {
    return TimedPty.during([process.execPath, REPRISE, ...args], this, use);
  }

  /** Removes reprise's whole cache folder: the index and the compiled code. */
  cold() {
    rmSync(join(this.scratch, 'cache'), { recursive: true, force: true });
    this.#warm = 'nothing';
  }

  /** Leaves the cache as earlier use of the commands would. */
  async warm() {
    if (this.#warm !== 'nothing') return;
    await this.reprise('list', 'anything', '--limit', '1');
    this.#warm = 'index';
  }

  /** Opens the browser on a cache that earlier use of the browser has left. */
  async browse<T>(use: (app: TimedPty) => Promise<T>) {
    await this.warm();
    if (this.#warm !== 'browser') await this.terminal([], findFar);
    this.#warm = 'browser';
    return this.terminal([], use);
  }

  /** Ends the process that holds a session, and removes its record. */
  async release() {
    rmSync(join(this.store.home.claudeDir, 'sessions', `${this.running.pid}.json`), { force: true });
    await this.running.kill();
  }

  /** Returns whether the store is as it was generated. */
  close() {
    void this.release();
    this.#guest?.remove();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
    return isIntact(this.store);
  }
}

/** Waits for the first rows, and then finds another project's session. */
export async function findFar(app: TimedPty) {
  await app.timeTo(NEWEST);
  return find(app, FAR);
}

/** Types a name without its last word, so that only a row can show all of it. */
export function find(app: TimedPty, name: string) {
  app.write(name.slice(0, name.lastIndexOf('-')));
  return app.timeTo(name);
}
