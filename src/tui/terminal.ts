import { Keyboard } from './keyboard.ts';
import type { Size } from './state/state.ts';

/** The alternate screen, with no wrapping at its edge, so that a symbol wider than expected cannot break a frame. */
const ENTER = '\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[H\x1b[J';
/** It is wiped first: after a resize, tmux would spill what is left on it into the shell's screen. */
const LEAVE = '\x1b[H\x1b[J\x1b[?2026l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h';

/** Owns the terminal's modes from before the first frame until it is handed back. */
export class Terminal {
  readonly keyboard = new Keyboard();
  #entered = false;

  get size(): Size {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  /** From here on keys are not echoed, and wait in the terminal until they are listened for. */
  enter(): void {
    this.#entered = true;
    this.keyboard.setRaw(true);
    process.stdout.write(ENTER);
  }

  listen(on: boolean): void {
    this.keyboard.listen(on && this.#entered);
  }

  leave(): void {
    if (!this.#entered) return;
    this.#entered = false;
    this.listen(false);
    process.stdout.write(LEAVE);
    this.keyboard.setRaw(false);
  }
}
