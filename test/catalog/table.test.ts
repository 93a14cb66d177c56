import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Table, TableWriter } from '../../src/catalog/table.ts';

test('a table gives back every cell that it was given', () => {
  const text = fc.oneof(fc.constantFrom('', '"', '"quoted"', 'é', '請求', '\ud83d'), fc.string({ unit: 'binary' }));
  const cellOf = (kind, values) => fc.tuple(fc.constant(kind), fc.option(values, { nil: undefined }));
  const cell = fc.oneof(cellOf('string', text), cellOf('word', text), cellOf('number', fc.oneof(fc.double(), fc.integer())));
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 40, size: 'max' }), (cells) => {
      const writer = new TableWriter();
      for (const [kind, value] of cells) writer[kind](value);
      const table = new Table(writer.bytes());
      expect(cells.map(([kind], at) => [kind, table[`${kind}At`](at)])).toEqual(cells);
    }),
    { seed: 5 },
  );
});
