import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Table, tableBytes } from '../../src/catalog/table.ts';

test('a table gives back every cell that it was given', () => {
  const text = fc.oneof(fc.constantFrom('', '"', '"quoted"', 'é', '請求', '\ud83d'), fc.string({ unit: 'binary' }));
  const cell = fc.oneof(text, fc.double(), fc.integer(), fc.constant(undefined));
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 40, size: 'max' }), (cells) => {
      const table = new Table(tableBytes(cells));
      expect(cells.map((given, at) => (typeof given === 'number' ? table.numberAt(at) : table.stringAt(at)))).toEqual(cells);
    }),
    { seed: 5 },
  );
});
