import { expect, test } from 'vitest';
import { dottedLines } from '../../src/text/dotted.ts';
import { paint } from '../../src/text/span.ts';

test.each([
  [26, ['1 turn · 159 kB · just now']],
  [25, ['1 turn · 159 kB', 'just now']],
  [3, ['1 turn', '159 kB', 'just now']],
])('in %i cells no part is split and no dot dangles', (cells, expected) => {
  const parts = ['1 turn', '159 kB', 'just now'].map((text) => [{ text }]);
  expect(dottedLines(parts, cells).map((line) => paint(line, 'none'))).toEqual(expected);
});
