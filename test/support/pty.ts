import { type IPty, spawn } from '@lydell/node-pty';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';
import { keyBytes } from './keys.ts';

const PATIENCE_MS = 20_000;
// A key may rightly draw nothing, so the wait for its effect has to end.
const SILENT_KEY_MS = 150;

export interface PtyOptions {
  /** The whole environment: nothing is inherited. */
  env: Record<string, string | undefined>;
  cwd: string;
  columns?: number;
  rows?: number;
}

/** Any program on a pseudo-terminal, with an emulator that shows what a user would see. */
export class Pty {
  /** Every byte that the program wrote, escapes included. */
  output = '';
  /** Set once the program has ended; 128 plus the number of a signal that ended it. */
  exitCode: number | undefined;
  /** When the newest output on the screen arrived, by `performance.now()`: before the emulator spent any time on it. */
  receivedAt = 0;
  /** The emulator, for colours, modes and single cells. */
  readonly terminal: xterm.Terminal;
  private readonly child: IPty;
  private readonly watchers = new Set<() => void>();
  private updates = 0;

  constructor([file = '', ...args]: string[], { env, cwd, columns = 120, rows = 30 }: PtyOptions) {
    const defined = Object.entries(env).filter(([, value]) => value !== undefined);
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    // Without this, an emoji takes one cell, as on no current terminal.
    this.terminal.loadAddon(new Unicode11Addon());
    this.terminal.unicode.activeVersion = '11';
    this.child = spawn(file, args, { name: env.TERM, cols: columns, rows, cwd, env: Object.fromEntries(defined) });
    this.terminal.onData((answer) => this.write(answer));
    this.child.onData((data) => {
      const receivedAt = performance.now();
      this.output += data;
      this.terminal.write(data, () => {
        this.receivedAt = receivedAt;
        this.notify();
      });
    });
    this.child.onExit(({ exitCode, signal }) =>
      this.terminal.write('', () => {
        this.exitCode = signal ? 128 + signal : exitCode;
        this.notify();
      }),
    );
  }

  get pid(): number {
    return this.child.pid;
  }

  /** Counted from 0. */
  get cursor(): { x: number; y: number; visible: boolean } {
    const { cursorX: x, cursorY: y } = this.terminal.buffer.active;
    return { x, y, visible: this.output.lastIndexOf('\x1b[?25h') >= this.output.lastIndexOf('\x1b[?25l') };
  }

  get alternateScreen(): boolean {
    return this.terminal.buffer.active.type === 'alternate';
  }

  /** The visible rows, without trailing spaces. */
  lines(): string[] {
    const buffer = this.terminal.buffer.active;
    return Array.from(
      { length: this.terminal.rows },
      (_, y) =>
        buffer
          .getLine(buffer.baseY + y)
          ?.translateToString()
          .trimEnd() ?? '',
    );
  }

  screen(): string {
    return this.lines().join('\n').trimEnd();
  }

  /** Sends bytes at once, without waiting. */
  write(bytes: string): void {
    if (this.exitCode === undefined) this.child.write(bytes);
  }

  /** Presses keys one by one, letting the program draw after each. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.send(keyBytes(key));
  }

  /** Types text in one burst. */
  type(text: string): Promise<void> {
    return this.send(text);
  }

  paste(text: string): Promise<void> {
    const typed = text.replaceAll('\n', '\r');
    return this.send(this.terminal.modes.bracketedPasteMode ? `\x1b[200~${typed}\x1b[201~` : typed);
  }

  resize(columns: number, rows: number): void {
    this.terminal.resize(columns, rows);
    this.child.resize(columns, rows);
  }

  /** Closes the terminal under the program, as closing its window does. */
  hangUp(): void {
    (this.child as IPty & { destroy(): void }).destroy();
  }

  signal(signal: NodeJS.Signals): void {
    if (this.exitCode === undefined) this.child.kill(signal);
  }

  toShow(expected: string | RegExp, timeout?: number): Promise<void> {
    return this.until(() => this.shows(expected), `the screen to show ${expected}`, timeout);
  }

  notToShow(expected: string | RegExp, timeout?: number): Promise<void> {
    return this.until(() => !this.shows(expected), `the screen not to show ${expected}`, timeout);
  }

  /** Waits for the program to end. Returns its exit code. */
  async exited(timeout?: number): Promise<number | undefined> {
    await this.until(() => this.exitCode !== undefined, 'the program to end', timeout);
    return this.exitCode;
  }

  /** Waits for a condition, which is checked whenever the screen changes. A failure prints the screen. */
  async until(condition: () => boolean, what = String(condition), timeout = PATIENCE_MS): Promise<void> {
    if (await this.watch(condition, timeout)) return;
    const why = this.exitCode === undefined ? `${timeout} ms passed` : `the program ended with code ${this.exitCode}`;
    const rule = '─'.repeat(this.terminal.cols);
    throw new Error(`Expected ${what}, but ${why}.\n${rule}\n${this.screen()}\n${rule}`);
  }

  /** Ends the program and, by its process group, what it started. */
  async close(): Promise<void> {
    if (this.exitCode !== undefined) return;
    try {
      process.kill(-this.pid, 'SIGKILL');
    } catch {
      // It has just ended, or has not made its group yet.
      this.child.kill('SIGKILL');
    }
    await this.exited();
  }

  private shows(expected: string | RegExp): boolean {
    return typeof expected === 'string' ? this.screen().includes(expected) : this.screen().search(expected) >= 0;
  }

  private async send(bytes: string): Promise<void> {
    const before = this.updates;
    this.write(bytes);
    await this.watch(() => this.updates > before, SILENT_KEY_MS);
  }

  private watch(condition: () => boolean, timeout: number): Promise<boolean> {
    return new Promise((resolve) => {
      const finish = (met: boolean) => {
        clearTimeout(timer);
        this.watchers.delete(check);
        resolve(met);
      };
      const check = () => {
        // A frame that is half drawn proves nothing, least of all that some text is gone.
        const isDrawing = this.terminal.modes.synchronizedOutputMode && this.exitCode === undefined;
        if (!isDrawing && condition()) finish(true);
        else if (this.exitCode !== undefined) finish(false);
      };
      const timer = setTimeout(() => finish(condition()), timeout);
      this.watchers.add(check);
      check();
    });
  }

  private notify(): void {
    this.updates++;
    for (const check of this.watchers) check();
  }
}
