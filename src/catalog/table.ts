/** How many numbers, how many strings, and how many of those several cells share. */
const HEADER_BYTES = 12;

/** Rows of numbers, some of which stand for strings. Opening one parses nothing. */
export class Table {
  readonly numbers: Float64Array;
  /** Where each string starts in the text, and where the last ends. */
  readonly #starts: Uint32Array;
  readonly #text: string;
  /** The shared strings come first. They are kept once read; keeping the rest would only make work for the collector. */
  readonly #shared: (string | undefined)[];
  readonly #objects = new Map<number, Record<string, unknown>>();

  /** It keeps no hold on the bytes. */
  constructor(bytes: Buffer) {
    const [numbers, strings] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4) + 1];
    const textStart = HEADER_BYTES + 8 * numbers + 4 * strings;
    const { buffer } = new Uint8Array(bytes.subarray(HEADER_BYTES, textStart));
    this.numbers = new Float64Array(buffer, 0, numbers);
    this.#starts = new Uint32Array(buffer, 8 * numbers, strings);
    this.#text = bytes.toString('latin1', textStart);
    this.#shared = new Array(bytes.readUInt32LE(8));
  }

  stringAt(cell: number): string | undefined {
    const value = this.numbers[cell] as number;
    if (!(value >= 0)) return undefined;
    const index = value | 0;
    if (index >= this.#shared.length) return this.#decode(index);
    this.#shared[index] ??= this.#decode(index);
    return this.#shared[index];
  }

  /** The object of which a cell holds the JSON. */
  objectAt(cell: number): Record<string, unknown> {
    if (!this.#objects.has(cell)) this.#objects.set(cell, JSON.parse(this.stringAt(cell) as string));
    return this.#objects.get(cell) as Record<string, unknown>;
  }

  #decode(index: number): string {
    const start = this.#starts[index] as number;
    const text = this.#text.slice(start, this.#starts[index + 1]);
    return this.#text[start] === '"' && text ? JSON.parse(text) : text;
  }
}

/** The bytes of a table. Each string is stored once; `undefined` is NaN. */
export function tableBytes(cells: (string | number | undefined)[]): Buffer {
  const [single, shared] = [new Set<string>(), new Set<string>()];
  for (const cell of cells) if (typeof cell === 'string' && !shared.has(cell)) (single.delete(cell) ? shared : single).add(cell);
  const strings = [...shared, ...single];
  const indexes = new Map(strings.map((text, index) => [text, index]));
  const numbers = new Float64Array(
    cells.map((cell) => (typeof cell === 'string' ? indexes.get(cell) : cell) ?? Number.NaN) as number[],
  );
  // One wide character would double the whole text in memory, so such a string goes in as JSON.
  const texts = strings.map((text) =>
    /^"|[\u0100-\uffff]/.test(text) ? JSON.stringify(text).replace(/[\u0100-\uffff]/g, escapeUnit) : text,
  );
  let end = 0;
  const starts = new Uint32Array([0, ...texts.map(({ length }) => (end += length))]);
  const parts = [Uint32Array.of(numbers.length, strings.length, shared.size), numbers, starts];
  return Buffer.concat([...parts.map(({ buffer }) => Buffer.from(buffer)), Buffer.from(texts.join(''), 'latin1')]);
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
