import { width } from './width.ts';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: styles are escape sequences
const STYLE = /\x1b\[\d+m/g;
/** Up to the space after a symbol that East Asian terminals may draw two cells wide. */
const UP_TO_SYMBOL = /.*?[▌│…·•→←↑↓](?:\x1b\[\d+m)* /gy;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: styles are escape sequences

/** The cells that a painted line takes. */
export function paintedWidth(painted: string): number {
  return width(painted.replace(STYLE, ''));
}

/** Puts the cursor back in its column after each such symbol, so that what follows stays aligned. */
export function anchored(painted: string): string {
  let column = 1;
  return painted.replace(UP_TO_SYMBOL, (part) => {
    column += paintedWidth(part);
    return `${part}\x1b[${column}G`;
  });
}
