import type { Key as InkKey } from 'ink';

/** One key press, named as in the binding table. Typed and pasted characters have `text` too. */
export interface Key {
  name: string;
  text?: string;
}

const NAMED = {
  upArrow: 'up',
  downArrow: 'down',
  leftArrow: 'left',
  rightArrow: 'right',
  pageUp: 'pageup',
  pageDown: 'pagedown',
  home: 'home',
  end: 'end',
  return: 'enter',
  escape: 'esc',
  tab: 'tab',
  backspace: 'backspace',
  delete: 'delete',
} satisfies Partial<Record<keyof InkKey, string>>;

const LABELS: Record<string, string> = { up: '↑', down: '↓', left: '←', right: '→', pageup: 'PgUp', pagedown: 'PgDn' };

/** The presses in one input from Ink, which delivers keys that arrive together as one string. */
export function keysOf(input: string, key: InkKey): Key[] {
  const [, named] = Object.entries(NAMED).find(([flag]) => key[flag as keyof InkKey]) ?? [];
  if (named === 'esc') return key.meta ? [{ name: named }, { name: named }] : [{ name: named }];
  const modifiers = `${key.ctrl ? 'ctrl+' : ''}${key.meta ? 'alt+' : ''}`;
  if (named) return [{ name: `${modifiers}${key.shift && named === 'tab' ? 'shift+' : ''}${named}` }];
  return modifiers ? [{ name: modifiers + input }] : Array.from(input, keyOfCharacter);
}

/** `^X` for `ctrl+x`. */
export function keyLabel(name: string): string {
  if (/^ctrl\+.$/.test(name)) return `^${name.slice(-1).toUpperCase()}`;
  return name.replace(/[a-z]+$/, (last) => LABELS[last] ?? last);
}

function keyOfCharacter(character: string): Key {
  if (character === '\r') return { name: 'enter' };
  if (character === '\t') return { name: 'tab' };
  if (character < ' ') return { name: `ctrl+${String.fromCharCode(character.charCodeAt(0) + 64).toLowerCase()}` };
  return { name: character === ' ' ? 'space' : character, text: character };
}
