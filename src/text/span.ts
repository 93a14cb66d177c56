/** Only the terminal's own theme colours are used, so that light and dark themes both work. */
const COLOURS = { red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };
const EFFECTS = { bold: [1, 22], dim: [2, 22], italic: [3, 23], underline: [4, 24], inverse: [7, 27] };

export type Colour = keyof typeof COLOURS;
export type Style = { colour?: Colour | undefined } & { [Effect in keyof typeof EFFECTS]?: boolean | undefined };

/** Text that is already safe, and how it looks. */
export type Span = Style & { text: string };
export type Line = Span[];

/** `none` is for pipes; `effects` honours `NO_COLOR`, which still allows bold and the like. */
export type Palette = 'colour' | 'effects' | 'none';

export function paint(line: Line, palette: Palette): string {
  return line.map((span) => (palette === 'none' || !span.text ? span.text : paintSpan(span, palette))).join('');
}

export function paletteFor(isTerminal: boolean | undefined, env: Readonly<Record<string, string | undefined>>): Palette {
  if (!isTerminal || env.TERM === 'dumb') return 'none';
  return env.NO_COLOR ? 'effects' : 'colour';
}

function paintSpan(span: Span, palette: Palette): string {
  let text = span.colour && palette === 'colour' ? `\x1b[${COLOURS[span.colour]}m${span.text}\x1b[39m` : span.text;
  for (const [effect, [on, off]] of Object.entries(EFFECTS)) {
    if (span[effect as keyof typeof EFFECTS]) text = `\x1b[${on}m${text}\x1b[${off}m`;
  }
  return text;
}
