import { anchored, paintedWidth } from '../../text/painted.ts';

/**
 * The files in this folder stand in for Ink's own in the bundle. Ink takes every line apart into cells and back on every
 * frame, which costs more than a frame may take; the browser's lines are already clipped and painted, and never overlap.
 */
export default class Output {
  readonly #rows: string[];

  constructor({ height }: { height: number }) {
    this.#rows = Array.from({ length: height }, () => '');
  }

  write(x: number, y: number, text: string): void {
    const row = this.#rows[y];
    if (row !== undefined) this.#rows[y] = row + ' '.repeat(Math.max(0, x - paintedWidth(row))) + text;
  }

  get(): { output: string; height: number } {
    return { output: this.#rows.map(anchored).join('\n'), height: this.#rows.length };
  }
}
