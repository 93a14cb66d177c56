/** The counts of cells, of large numbers, of strings, and of the strings that several cells share. */
const HEADER_BYTES = 16;
const ABSENT = -1;
const FIRST_LARGE = -2;
const LARGEST_SMALL = 2 ** 30 - 1;

export type Cell = string | number | undefined;

/**
 * A row of cells, each a 32-bit number: a small count, the index of a string, or counting down from `FIRST_LARGE`, that of any
 * other number. The reader must know which cells hold strings. Opening one parses nothing.
 */
export class Table {
  readonly cells: Int32Array;
  readonly #large: Float64Array;
  /** Where each string starts in the text, and where the last ends. */
  readonly #starts: Int32Array;
  readonly #text: string;
  /** The shared strings come first. They are kept once read; keeping the rest would only make work for the collector. */
  readonly #shared: (string | undefined)[];
  readonly #objects = new Map<number, Record<string, unknown>>();

  /** It keeps no hold on the bytes. */
  constructor(bytes: Buffer) {
    const [cells, large, starts] = [bytes.readInt32LE(0), bytes.readInt32LE(4), bytes.readInt32LE(8) + 1];
    const textStart = HEADER_BYTES + 8 * large + 4 * (cells + starts);
    const { buffer } = new Uint8Array(bytes.subarray(HEADER_BYTES, textStart));
    this.#large = new Float64Array(buffer, 0, large);
    this.cells = new Int32Array(buffer, 8 * large, cells);
    this.#starts = new Int32Array(buffer, 8 * large + 4 * cells, starts);
    this.#text = bytes.toString('latin1', textStart);
    this.#shared = new Array(bytes.readInt32LE(12));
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
    if (index === ABSENT) return undefined;
    if (index >= this.#shared.length) return this.#decode(index);
    this.#shared[index] ??= this.#decode(index);
    return this.#shared[index];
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

/** The bytes of a table. Each string is stored once. */
export function tableBytes(values: Cell[]): Buffer {
  const [single, shared] = [new Set<string>(), new Set<string>()];
  for (const value of values)
    if (typeof value === 'string' && !shared.has(value)) (single.delete(value) ? shared : single).add(value);
  const strings = [...shared, ...single];
  const indexes = new Map(strings.map((text, index) => [text, index]));
  const large: number[] = [];
  const cells = values.map((value) => {
    if (value === undefined) return ABSENT;
    if (typeof value === 'string') return indexes.get(value) as number;
    return Object.is(value & LARGEST_SMALL, value) ? value : FIRST_LARGE - (large.push(value) - 1);
  });
  // One wide character would double the whole text in memory, so such a string goes in as JSON.
  const texts = strings.map((text) =>
    /^"|[\u0100-\uffff]/.test(text) ? JSON.stringify(text).replace(/[\u0100-\uffff]/g, escapeUnit) : text,
  );
  let end = 0;
  const starts = [0, ...texts.map(({ length }) => (end += length))];
  const header = Int32Array.of(cells.length, large.length, strings.length, shared.size);
  const parts = [header, new Float64Array(large), new Int32Array(cells), new Int32Array(starts)];
  return Buffer.concat([...parts.map(({ buffer }) => Buffer.from(buffer)), Buffer.from(texts.join(''), 'latin1')]);
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
