import { expect, test } from 'vitest';
import { LONGEST_WHOLE_LINE, readLines } from '../../../src/claude/transcript/lines.ts';
import { withTranscript } from '../../../src/claude/transcript/open.ts';
import { parseRow } from '../../../src/claude/transcript/row.ts';
import { store } from '../../support/store.ts';

const OVERLONG = LONGEST_WHOLE_LINE + 2 ** 20;

function read(content) {
  const path = store().write('lines.jsonl', content);
  return withTranscript(path, (fd, { size }) =>
    Array.from(readLines(fd, 0, size), (line) => ({ row: parseRow(line), offset: line.offset, next: line.next })),
  );
}

test('lines that straddle reads keep their bytes and offsets', () => {
  const lines = [10, 300_000, 1, 262_131, 700_000, 5].map((length) => `${JSON.stringify({ text: 'é'.repeat(length) })}\n`);
  const content = Buffer.from(lines.join(`\n${'\0'.repeat(600_000)}`));
  expect(read(content).map(({ offset, next }) => content.toString('utf8', offset, next))).toEqual(lines);
});

test.each(['x', '語', '"', '\u0001', '😀'])('an overlong string of %j is cut, and the row stays valid', (unit) => {
  const row = JSON.stringify({ before: 1, big: unit.repeat(OVERLONG), after: { id: 'kept' } });
  const [first, second] = read(`${row}\n{"next":true}\n`);
  expect(first.row).toMatchObject({ before: 1, after: { id: 'kept' } });
  expect(first.row.big.replaceAll(unit, '')).toBe('…');
  expect(second).toMatchObject({ row: { next: true }, offset: Buffer.byteLength(row) + 1 });
});

test('a member made of countless small values is dropped, and the others are kept', () => {
  const row = JSON.stringify({ type: 'user', patch: { lines: Array(OVERLONG / 4).fill('a,}') }, uuid: 'kept' });
  expect(read(`${row}\n`)[0].row).toEqual({ type: 'user', patch: null, uuid: 'kept' });
});
