const NAMED: Record<string, string> = {
  enter: '\r',
  tab: '\t',
  'shift+tab': '\x1b[Z',
  esc: '\x1b',
  escape: '\x1b',
  space: ' ',
  backspace: '\x7f',
  delete: '\x1b[3~',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  pageup: '\x1b[5~',
  pagedown: '\x1b[6~',
};

/** The bytes that a terminal sends for a key such as `y`, `enter`, `ctrl+x` or `alt+b`. */
export function keyBytes(key: string): string {
  if ([...key].length === 1) return key;
  if (/^ctrl\+.$/.test(key)) return String.fromCharCode(key.charCodeAt(5) & 0x1f);
  if (key.startsWith('alt+')) return `\x1b${keyBytes(key.slice(4))}`;
  const bytes = NAMED[key.toLowerCase()];
  if (!bytes) throw new Error(`Unknown key "${key}". Use type() for text.`);
  return bytes;
}
