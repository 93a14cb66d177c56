import fc from 'fast-check';
import { expect, test } from 'vitest';
import { width } from '../../../src/text/width.ts';
import { edit, type Field, fieldOf, layOut, moveByRows } from '../../../src/tui/state/field.ts';

/** `|` is the cursor. */
const field = (drawn: string): Field => ({ text: drawn.replace('|', ''), at: drawn.indexOf('|') });
const drawn = ({ text, at }: Field) => `${text.slice(0, at)}|${text.slice(at)}`;

test.each([
  ['one two|', 'ctrl+w', 'one |'],
  ['one two  |', 'ctrl+w', 'one |'],
  ['one| two', 'ctrl+u', '|'],
  ['a\nb|c\nd', 'ctrl+u', 'a\n|\nd'],
  ['a\n|', 'ctrl+u', 'a|'],
  ['one| two', 'ctrl+k', 'one|'],
  ['a👩‍👩‍👧|', 'backspace', 'a|'],
  ['|e\u0301x', 'delete', '|x'],
  ['|a', 'backspace', '|a'],
  ['日本|', 'left', '日|本'],
  ['a\nb|c\nd', 'home', 'a\n|bc\nd'],
  ['a\nb|c\nd', 'end', 'a\nbc|\nd'],
  ['|one two', 'alt+f', 'one| two'],
])('%j after %s is %j', (before, name, after) => {
  expect(drawn(edit(field(before), { name }))).toBe(after);
});

test('pasted text loses its escapes, and its line breaks unless the field takes them', () => {
  const paste = { name: 'paste', text: 'a\x1b[31m\rb' };
  expect(edit(fieldOf(''), paste).text).toBe('a b');
  expect(edit(fieldOf(''), paste, true).text).toBe('a\nb');
});

test('the cursor is placed in cells, and keeps its column between rows', () => {
  expect(layOut(field('one two\n日本|語'), 6)).toMatchObject({ x: 4, y: 2 });
  expect(drawn(moveByRows(field('abcdef\n日本|語'), -1, 20))).toBe('abcd|ef\n日本語');
});

test('rows fit, and hold the whole text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'word', ' ', '\n', '語', '🙂') });
  const property = fc.property(text, fc.integer({ min: 2, max: 12 }), (text, cells) => {
    const { rows } = layOut(fieldOf(text, true), cells);
    expect(rows.every((row) => width(row.text) <= cells)).toBe(true);
    expect(rows.map((row) => row.text).join('')).toBe(text.replaceAll('\n', ''));
  });
  fc.assert(property, { seed: 1 });
});
