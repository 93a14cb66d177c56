import { fold } from '../session/fold.ts';
import { type Parts, SEPARATOR } from './packs.ts';

const SEGMENT_CHARACTERS = 2 ** 19;

/** Gathers a session's searchable text during a scan, and hands it on in pieces of bounded size. */
export class TextCollector {
  readonly #emit: (parts: Parts) => void;
  #messages: string[] = [];
  #files = new Set<string>();
  #characters = 0;

  constructor(emit: (parts: Parts) => void) {
    this.#emit = emit;
  }

  said(text: string): void {
    this.#messages.push(text.replaceAll(SEPARATOR, ' '));
    this.#count(text);
  }

  edited(path: string): void {
    this.#files.add(path.replaceAll(SEPARATOR, ' '));
    this.#count(path);
  }

  flush(): void {
    if (this.#characters === 0) return;
    this.#emit([encode(this.#messages.map(fold)), encode(this.#messages), encode([...this.#files].map(fold))]);
    [this.#messages, this.#files, this.#characters] = [[], new Set(), 0];
  }

  #count(text: string): void {
    this.#characters += text.length;
    if (this.#characters >= SEGMENT_CHARACTERS) this.flush();
  }
}

function encode(items: string[]): Buffer {
  // A new buffer is filled with zeros, so the byte left after each item is its separator.
  const bytes = Buffer.alloc(items.reduce((sum, item) => sum + Buffer.byteLength(item) + 1, 0));
  let offset = 0;
  for (const item of items) offset += bytes.write(item, offset) + 1;
  return bytes;
}
