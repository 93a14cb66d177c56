const LONGEST_STRING = 2 ** 20;
const LONGEST_MEMBER = 4 * 2 ** 20;
const CAPACITY = 16 * 2 ** 20;

const [QUOTE, BACKSLASH, COLON, COMMA, LETTER_U] = [34, 92, 58, 44, 117];
const ELLIPSIS = Buffer.from('…');

/**
 * Shrinks a JSON object of any length as it streams past, and keeps it valid:
 * a long string loses its end, and a member that is still too large becomes `null`.
 */
export class Abridger {
  readonly #out = Buffer.allocUnsafeSlow(CAPACITY);
  #length = 0;
  #depth = 0;
  /** Bytes seen of the current string; -1 outside one. */
  #inString = -1;
  /** Bytes still to come of an escape; -1 just after the backslash. */
  #escape = 0;
  #cutting = false;
  /** Where the current top-level value starts in the output. */
  #member = 0;
  #dropping = false;

  push(bytes: Buffer): this {
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] as number;
      if (this.#inString >= 0) this.#stringByte(byte);
      else this.#structureByte(byte);
    }
    return this;
  }

  result(): Buffer {
    return this.#out.subarray(0, this.#length);
  }

  #stringByte(byte: number): void {
    const atBoundary = this.#escape === 0 && (byte & 0xc0) !== 0x80;
    if (atBoundary && byte === QUOTE) {
      this.#inString = -1;
      this.#cutting = false;
    } else {
      // Once the member is half full, its later strings keep only their start.
      const limit = this.#length - this.#member > LONGEST_MEMBER / 2 ? 256 : LONGEST_STRING;
      if (++this.#inString > limit && atBoundary && !this.#cutting) {
        for (const part of ELLIPSIS) this.#write(part);
        this.#cutting = true;
      }
      if (this.#escape < 0) this.#escape = byte === LETTER_U ? 4 : 0;
      else if (this.#escape > 0) this.#escape--;
      else if (byte === BACKSLASH) this.#escape = -1;
    }
    if (!this.#cutting) this.#write(byte);
  }

  #structureByte(byte: number): void {
    const closes = byte === 125 || byte === 93;
    if (this.#depth === 1 && (byte === COMMA || closes)) {
      this.#dropping = false;
      this.#member = this.#length;
    }
    if (byte === QUOTE) this.#inString = 0;
    else if (byte === 123 || byte === 91) this.#depth++;
    else if (closes) this.#depth--;
    this.#write(byte);
    if (this.#depth === 1 && byte === COLON) this.#member = this.#length;
  }

  #write(byte: number): void {
    if (this.#dropping || this.#length === CAPACITY) return;
    this.#out[this.#length++] = byte;
    if (this.#length - this.#member <= LONGEST_MEMBER) return;
    this.#length = this.#member + this.#out.write('null', this.#member);
    this.#dropping = true;
  }
}
