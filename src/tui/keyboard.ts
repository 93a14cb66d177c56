import type { ConnectOpts, SocketConstructorOpts } from 'node:net';
import { PassThrough } from 'node:stream';
import { ReadStream } from 'node:tty';

const PASTE_BYTES = 4096;
const ENTER = [0x0d, 0x0a];
const [PASTE_BEGINS, PASTE_ENDS] = ['\x1b[200~', '\x1b[201~'];
/** If Enter has to wait longer than this, as for a first index, reading goes on so that Ctrl+C still works. */
const LONGEST_HOLD_MS = 1500;

/**
 * Reads the terminal a byte at a time and stops after each Enter until it is told to go on. What was typed after an
 * Enter that opens Claude Code therefore stays in the terminal, where Claude Code finds it.
 */
export class Keyboard {
  /** What Ink reads. */
  readonly stream = Object.assign(new PassThrough(), { isTTY: true, setRawMode: () => {} });
  #pasting = false;
  readonly #options: SocketConstructorOpts & ConnectOpts = {
    onread: {
      buffer: () => Buffer.allocUnsafe(this.#pasting ? PASTE_BYTES : 1),
      callback: (length, bytes) => this.#take(bytes.subarray(0, length)),
    },
  };
  readonly #input = new ReadStream(0, this.#options);
  #bytes: number[] = [];
  #latest = '';
  #listening = false;
  #draining = false;
  #hold: NodeJS.Timeout | undefined;
  #gathering: Promise<void> | undefined;

  constructor() {
    // A terminal that hangs up does not always send its signal.
    for (const event of ['end', 'error']) this.#input.on(event, () => process.kill(process.pid, 'SIGHUP'));
  }

  setRaw(on: boolean): void {
    this.#input.setRawMode(on);
  }

  /** While nobody listens, keys stay in the terminal for whoever reads it next. */
  listen(on: boolean): void {
    clearTimeout(this.#hold);
    this.#listening = on;
    if (on) this.#input.resume();
    else this.#input.pause();
  }

  /** Passes on every key that is waiting, those behind an Enter too. */
  async drain(): Promise<void> {
    this.#draining = true;
    this.listen(true);
    await nextTurn();
    await this.#gather();
    await nextTurn();
    this.#draining = false;
  }

  #take(bytes: Uint8Array): boolean {
    for (const byte of bytes) {
      this.#bytes.push(byte);
      this.#latest = (this.#latest + String.fromCharCode(byte)).slice(-PASTE_BEGINS.length);
      this.#pasting = this.#pasting ? this.#latest !== PASTE_ENDS : this.#latest === PASTE_BEGINS;
    }
    // After a full buffer Node reads again at once, which would block on a terminal that it could not reopen, as after `su`.
    this.#input.pause();
    setImmediate(() => this.#listening && this.#input.resume());
    void this.#gather();
    if (!this.#pasting && !this.#draining && ENTER.includes(bytes.at(-1) ?? 0)) {
      this.listen(false);
      this.#hold = setTimeout(() => this.listen(true), LONGEST_HOLD_MS);
    }
    return true;
  }

  /** Bytes go to Ink once a whole turn of the event loop has brought no more, so that an escape sequence arrives in one piece. */
  #gather(): Promise<void> {
    this.#gathering ??= (async () => {
      for (let seen = -1; seen !== this.#bytes.length; await nextTurn().then(nextTurn)) seen = this.#bytes.length;
      this.#gathering = undefined;
      if (this.#bytes.length > 0) this.stream.write(Buffer.from(this.#bytes.splice(0)));
    })();
    return this.#gathering;
  }
}

function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
