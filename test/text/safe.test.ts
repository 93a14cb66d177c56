import fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeJson, safeLine, safeText, visibleText } from '../../src/text/safe.ts';

const hostile = fc
  .array(
    fc.oneof(
      fc.constantFrom('\x1b', '[', ']', '31m', '\x07', '\x9b', '\u202e', '\r', '\\', 'ud83d', '\ud83d'),
      fc.string({ unit: 'binary' }),
    ),
  )
  .map((parts) => parts.join(''));

test.each([
  ['colour', '\x1b[31mred\x1b[0m', 'red'],
  ['a title', '\x1b]0;owned\x07text', 'text'],
  ['the clipboard', '\x1b]52;c;aGk=\x1b\\text', 'text'],
  ['a hyperlink', '\x1b]8;;https://example.com\x07link\x1b]8;;\x07', 'link'],
  ['direction marks', 'a\u202eb\u2066c', 'abc'],
  ['line breaks', 'a\r\nb\tc', 'a b c'],
  ['nothing from an emoji', '👩‍💻', '👩‍💻'],
])('safeLine removes %s', (_, text, expected) => {
  expect(safeLine(text)).toBe(expected);
});

test('visibleText spells out whatever could hide in a command', () => {
  expect(visibleText('rm\u200b -rf\r\x1b[2K\u00a0\u{e0041}\nls')).toBe('rm\\u{200b} -rf\\r\\x1b[2K\\xa0\\u{e0041}\nls');
});

test('no control character or half pair survives', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      for (const made of [safeLine(text), safeText(text), visibleText(text), safeJson(text)]) {
        expect(made.replace(/[\n\t]/g, '')).not.toMatch(/[\p{Cc}\p{Cs}\u202a-\u202e]/u);
      }
      expect(JSON.parse(safeJson(text))).toBe(text.toWellFormed());
    }),
    { seed: 6, numRuns: 1000 },
  );
});
