import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownLines } from '../../src/text/markdown.ts';
import { paint } from '../../src/text/span.ts';
import { lineWidth } from '../../src/text/width.ts';

const shown = (markdown: string, cells = 30) => markdownLines(markdown, cells).map((line) => paint(line, 'none').trimEnd());

test('marks become styles, and a link shows where it leads', () => {
  expect(markdownLines('**a** `b`', 30)).toEqual([[{ text: 'a', bold: true }, { text: ' ' }, { text: 'b', colour: 'cyan' }]]);
  expect(shown('[docs](https://x.test) a<b> & \\*', 60)).toEqual(['docs (https://x.test) a<b> & *']);
});

test('lists hang, quotes have a bar and code keeps its shape', () => {
  expect(
    shown('## Plan\n\n9. one two three four five six seven\n   - [x] done\n10. ten\n\n> said\n\n```\nif (a)\n  b\n```'),
  ).toEqual([
    'Plan',
    '',
    ' 9. one two three four five',
    '    six seven',
    '    [x] done',
    '10. ten',
    '',
    '│ said',
    '',
    '  if (a)',
    '    b',
  ]);
});

test('a table lines up in cells, wraps, and where it cannot fit becomes records', () => {
  const table = '| name | n |\n|---|--:|\n| 日本語 | 1 |\n| a rather long name here | 200 |';
  expect(shown(table, 22)).toEqual([
    'name             │   n',
    '─────────────────┼────',
    '日本語           │   1',
    'a rather long    │ 200',
    'name here        │',
  ]);
  expect(shown(table, 14).slice(0, 2)).toEqual(['name: 日本語', 'n: 1']);
});

test.for(['*a ', '[', '> ', '- ', '`a', '_a', '<a ', '[a](', '|a'])('%j many times over is shown as it was written', (unit) => {
  const text = unit.repeat(5000);
  expect(shown(text).join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
});

test('a wide table or a long reference cannot multiply the text', () => {
  expect(shown(`${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'a\n'.repeat(500)}`).length).toBeLessThan(600);
  expect(shown(`[a]: ${'x'.repeat(3000)}\n\n${'[a]\n\n'.repeat(100)}`).length).toBeLessThan(400);
});

test('no line is too wide or holds a control character', () => {
  const parts = [
    '# ',
    '- ',
    '> ',
    '```',
    '|',
    '|-|\n',
    '\n',
    '\t',
    '**',
    '日本',
    '👍',
    'word ',
    '\x1b[2J',
    '&#27;',
    '[a](\x07)',
    '\u202e',
  ];
  const property = fc.property(
    fc.array(fc.constantFrom(...parts), { size: 'medium' }),
    fc.integer({ min: 4, max: 50 }),
    (text, cells) => {
      for (const line of markdownLines(text.join(''), cells)) {
        expect(lineWidth(line)).toBeLessThanOrEqual(cells);
        expect(paint(line, 'none')).not.toMatch(/[\p{Cc}\u202e]/u);
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 300 });
});
