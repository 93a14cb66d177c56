/** The counts of cells, of large numbers, of strings, and of words. */
const HEADER_BYTES = 16;
const ABSENT = -1;
const FIRST_LARGE = -2;
const LARGEST_SMALL = 2 ** 30 - 1;
/** One wide character would double the whole text in memory, so such a string goes in as JSON. */
const NEEDS_JSON = /^"|[\u0100-\uffff]/;

/**
 * Cells of 32 bits: a small number itself, or the index of a large one, of a string, or of a word. A word is a string that many
 * cells share. Read a cell as the kind that it was written as. Opening a table parses nothing.
 */
export class Table {
  readonly cells: Int32Array;
  readonly #large: Float64Array;
  /** Where each word and then each string starts in the text, and where the last ends. */
  readonly #starts: Int32Array;
  readonly #text: string;
  readonly #words: (string | undefined)[];
  readonly #objects = new Map<number, Record<string, unknown>>();

  /** It keeps no hold on the bytes. */
  constructor(bytes: Buffer) {
    const [cells, large, words] = [bytes.readInt32LE(0), bytes.readInt32LE(4), bytes.readInt32LE(12)];
    const starts = words + bytes.readInt32LE(8) + 1;
    const textStart = HEADER_BYTES + 8 * large + 4 * (cells + starts);
    const { buffer } = new Uint8Array(bytes.subarray(HEADER_BYTES, textStart));
    this.#large = new Float64Array(buffer, 0, large);
    this.cells = new Int32Array(buffer, 8 * large, cells);
    this.#starts = new Int32Array(buffer, 8 * large + 4 * cells, starts);
    this.#text = bytes.toString('latin1', textStart);
    this.#words = new Array(words);
  }

  has(cell: number): boolean {
    return this.cells[cell] !== ABSENT;
  }

  numberAt(cell: number): number | undefined {
    const value = this.cells[cell] as number;
    if (value === ABSENT) return undefined;
    return value >= 0 ? value : this.#large[FIRST_LARGE - value];
  }

  stringAt(cell: number): string | undefined {
    const index = this.cells[cell] as number;
    return index === ABSENT ? undefined : this.#decode(this.#words.length + index);
  }

  wordAt(cell: number): string | undefined {
    const index = this.cells[cell] as number;
    if (index === ABSENT) return undefined;
    this.#words[index] ??= this.#decode(index);
    return this.#words[index];
  }

  /** The object of which a cell holds the JSON. */
  objectAt(cell: number): Record<string, unknown> | undefined {
    if (this.cells[cell] === ABSENT) return undefined;
    if (!this.#objects.has(cell)) this.#objects.set(cell, JSON.parse(this.stringAt(cell) as string));
    return this.#objects.get(cell);
  }

  #decode(index: number): string {
    const start = this.#starts[index] as number;
    const text = this.#text.slice(start, this.#starts[index + 1]);
    return this.#text[start] === '"' && text ? JSON.parse(text) : text;
  }
}

/** Each method adds one cell. */
export class TableWriter {
  readonly #cells: number[] = [];
  readonly #large: number[] = [];
  readonly #strings: string[] = [];
  readonly #words = new Map<string, number>();

  number(value: number | undefined): void {
    if (value === undefined) this.#cells.push(ABSENT);
    else this.#cells.push(Object.is(value & LARGEST_SMALL, value) ? value | 0 : FIRST_LARGE - (this.#large.push(value) - 1));
  }

  string(value: string | undefined): void {
    this.#cells.push(value === undefined ? ABSENT : this.#strings.push(value) - 1);
  }

  word(value: string | undefined): void {
    if (value !== undefined && !this.#words.has(value)) this.#words.set(value, this.#words.size);
    this.#cells.push(value === undefined ? ABSENT : (this.#words.get(value) as number));
  }

  bytes(): Buffer {
    const texts = [...this.#words.keys(), ...this.#strings].map((text) =>
      NEEDS_JSON.test(text) ? JSON.stringify(text).replace(/[\u0100-\uffff]/g, escapeUnit) : text,
    );
    let end = 0;
    const starts = [0, ...texts.map(({ length }) => (end += length))];
    const header = Int32Array.of(this.#cells.length, this.#large.length, this.#strings.length, this.#words.size);
    const parts = [header, new Float64Array(this.#large), new Int32Array(this.#cells), new Int32Array(starts)];
    return Buffer.concat([...parts.map(({ buffer }) => Buffer.from(buffer)), Buffer.from(texts.join(''), 'latin1')]);
  }
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
