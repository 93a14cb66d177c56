/** Rows of numbers, some of which stand for strings. Opening one parses nothing. */
export class Table {
  readonly numbers: Float64Array;
  /** Where each string ends in the text. */
  readonly #ends: Uint32Array;
  readonly #text: string;
  readonly #strings: (string | undefined)[];

  constructor(bytes: Buffer) {
    const [numbers, strings] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
    const textStart = 8 + 8 * numbers + 4 * strings;
    this.numbers = new Float64Array(bytes.buffer, bytes.byteOffset + 8, numbers);
    this.#ends = new Uint32Array(bytes.buffer, bytes.byteOffset + 8 + 8 * numbers, strings);
    this.#text = bytes.toString('latin1', textStart);
    this.#strings = new Array(strings);
  }

  stringAt(cell: number): string | undefined {
    const index = this.numbers[cell] as number;
    if (Number.isNaN(index)) return undefined;
    const known = this.#strings[index];
    if (known !== undefined) return known;
    const text = this.#text.slice(index > 0 ? this.#ends[index - 1] : 0, this.#ends[index]);
    this.#strings[index] = text[0] === '"' ? JSON.parse(text) : text;
    return this.#strings[index];
  }
}

/** The bytes of a table, a multiple of 8 long. Each string is stored once; `undefined` is NaN. */
export function tableBytes(cells: (string | number | undefined)[]): Buffer {
  const indexes = new Map<string, number>();
  const numbers = Float64Array.from(cells, (cell) => {
    if (typeof cell !== 'string') return cell ?? Number.NaN;
    if (!indexes.has(cell)) indexes.set(cell, indexes.size);
    return indexes.get(cell) as number;
  });
  // One wide character would double the whole text in memory, so such a string goes in as JSON.
  const texts = [...indexes.keys()].map((text) =>
    /^"|[\u0100-\uffff]/.test(text) ? JSON.stringify(text).replace(/[\u0100-\uffff]/g, escapeUnit) : text,
  );
  let end = 0;
  const ends = Uint32Array.from(texts, ({ length }) => (end += length));
  const parts = [Uint32Array.of(numbers.length, ends.length), numbers, ends].map(({ buffer }) => Buffer.from(buffer));
  const length = parts.reduce((sum, part) => sum + part.length, end);
  return Buffer.concat([...parts, Buffer.from(texts.join(''), 'latin1')], 8 * Math.ceil(length / 8));
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
