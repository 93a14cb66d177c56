import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paint } from '../../src/text/span.ts';
import { lineWidth } from '../../src/text/width.ts';
import { wrap } from '../../src/text/wrap.ts';

const wrapped = (text: string, cells: number, indent = 0) =>
  wrap([{ text }], cells, { indent }).map((line) => paint(line, 'none'));

test('breaks between words, and indents what follows the first line', () => {
  expect(wrapped('  one two three four', 10, 2)).toEqual(['  one two', '  three', '  four']);
});

test('keeps line breaks and blank lines', () => {
  expect(wrapped('a\n\n  b', 10)).toEqual(['a', '', '  b']);
});

test('cuts text without spaces between wide characters', () => {
  expect(wrapped('日本語の文章です', 7)).toEqual(['日本語', 'の文章', 'です']);
});

test('a word that changes style stays whole', () => {
  expect(wrap([{ text: 'say web' }, { text: 'hook', bold: true }], 8)).toEqual([
    [{ text: 'say' }],
    [{ text: 'web' }, { text: 'hook', bold: true }],
  ]);
});

test('no line is too wide, and only spaces are lost', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'bc', ' ', '\n', '語', '🙂', 'e\u0301'), maxLength: 80 });
  const property = fc.property(text, fc.integer({ min: 2, max: 20 }), fc.nat(6), (text, cells, indent) => {
    expect(wrap([{ text }], cells, { indent }).every((line) => lineWidth(line) <= cells)).toBe(true);
    expect(wrapped(text, cells, indent).join('').replaceAll(' ', '')).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 1 });
});
