import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pty } from '../support/pty.ts';

const PATIENCE_MS = 600_000;
const SCREEN_PATIENCE_MS = 60_000;

export interface Place {
  env: Record<string, string>;
  cwd: string;
  scratch: string;
}

/** Times a command to its end. Its output goes to a file, so that the harness is asleep meanwhile. */
export async function timeCommand(command: string[], { env, cwd, scratch }: Place) {
  const outputFile = join(scratch, 'output');
  const output = openSync(outputFile, 'w');
  const [shell = '', ...args] = gated(command, 'echo >&2; read _; exec "$@" </dev/null');
  const child = spawn(shell, args, { env, cwd, stdio: ['pipe', output, 'pipe'], timeout: PATIENCE_MS });
  closeSync(output);
  if (!child.stdin || !child.stderr) throw new Error(`Could not start ${shell}.`);
  await once(child.stderr, 'readable');
  const errors = text(child.stderr);
  const startedAt = performance.now();
  child.stdin.end('\n');
  const [code, signal] = await once(child, 'exit');
  const ms = performance.now() - startedAt;
  if (code !== 0) throw new Error(`It ended with ${signal ?? `code ${code}`}: ${(await errors).trim()}`);
  // An export can be longer than any string.
  return { ms, outputFile, stdout: statSync(outputFile).size < 2 ** 28 ? readFileSync(outputFile, 'utf8') : '' };
}

/** A program on a pseudo-terminal, with a stopwatch. Nothing polls: the screen is looked at when output arrives. */
export class TimedPty extends Pty {
  #startedAt = 0;

  /** Starts a command, hands it to `use`, and ends it. */
  static async during<T>(command: string[], place: Place, use: (app: TimedPty) => Promise<T>) {
    const app = new TimedPty(gated(command, 'printf .; read _; exec "$@"'), place);
    try {
      await app.toShow('.');
      app.terminal.reset();
      app.#startedAt = performance.now();
      app.write('\n');
      return await use(app);
    } finally {
      await app.#quit();
    }
  }

  /** The time from the launch until the screen showed this text, or met this condition. */
  async timeTo(expected: string | (() => boolean), what?: string) {
    return (await this.#arrivalOf(expected, what)) - this.#startedAt;
  }

  /** Sends a key, and returns the time from then until the same. */
  async timeKey(bytes: string, expected: string | (() => boolean), what?: string) {
    const sentAt = performance.now();
    this.write(bytes);
    return (await this.#arrivalOf(expected, what)) - sentAt;
  }

  /** What stands to the left of the cursor. */
  beforeCursor() {
    const { baseY, cursorX, cursorY } = this.terminal.buffer.active;
    return this.terminal.buffer.active.getLine(baseY + cursorY)?.translateToString(false, 0, cursorX) ?? '';
  }

  /** When the output arrived that completed such a frame. */
  async #arrivalOf(expected: string | (() => boolean), what = `the screen to show "${expected}"`) {
    const isMet = typeof expected === 'string' ? () => this.screen().includes(expected) : expected;
    if (isMet()) throw new Error(`There is nothing to time: it was too soon for ${what}.`);
    let arrivedAt = 0;
    const check = () => {
      arrivedAt = this.receivedAt;
      return isMet();
    };
    await this.until(check, what, SCREEN_PATIENCE_MS);
    return arrivedAt;
  }

  /** Quits as a user would, so that the next run finds no lock or half-written file. */
  async #quit() {
    for (let tries = 0; tries < 40 && this.exitCode === undefined; tries++) {
      if (tries % 10 < 2) this.write('\x03');
      await Promise.race([this.exited().catch(() => {}), sleep(100)]);
    }
    await this.close();
  }
}

/** A shell waits for a line and then becomes the program, which keeps the cost of forking the harness off the clock. */
function gated(command: string[], script: string) {
  return ['/bin/sh', '-c', script, 'sh', ...command];
}
