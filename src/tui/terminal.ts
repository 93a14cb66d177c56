import { PassThrough } from 'node:stream';
import type { Size } from './state/state.ts';

/** The alternate screen, with no wrapping at its edge, so that a symbol wider than expected cannot break a frame. */
const ENTER = '\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[H\x1b[J';
/** It is wiped first: after a resize, tmux would spill what is left on it into the shell's screen. */
const LEAVE = '\x1b[H\x1b[J\x1b[?2026l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h';

/** Owns the terminal's modes from before the first frame until it is handed back. */
export class Terminal {
  /** What Ink reads. Standard input reaches it only through `listen`, so that reading can really stop. */
  readonly keyboard = Object.assign(new PassThrough(), { isTTY: true, setRawMode: () => {} });
  #entered = false;
  readonly #forward = (bytes: Buffer): void => void this.keyboard.write(bytes);

  constructor() {
    // A terminal that hangs up does not always send its signal.
    for (const event of ['end', 'error']) process.stdin.on(event, () => process.kill(process.pid, 'SIGHUP'));
  }

  get size(): Size {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  /** From here on keys are not echoed, and wait in the terminal until they are listened for. */
  enter(): void {
    this.#entered = true;
    process.stdin.setRawMode(true);
    process.stdout.write(ENTER);
  }

  /** While nobody listens, keys stay in the terminal for whoever reads it next. */
  listen(on: boolean): void {
    process.stdin.off('data', this.#forward);
    if (on && this.#entered) process.stdin.on('data', this.#forward).resume();
    else process.stdin.pause();
  }

  leave(): void {
    if (!this.#entered) return;
    this.#entered = false;
    this.listen(false);
    process.stdout.write(LEAVE);
    process.stdin.setRawMode(false);
  }
}
