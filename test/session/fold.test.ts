import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from '../../src/session/fold.ts';

test('a word is located in text whose length folding changes', () => {
  fc.assert(
    fc.property(fc.constantFrom('ﬁ', '…', 'x', '㍿', '語'), fc.nat(9000), fc.nat(9000), (filler, before, after) => {
      const text = `…${filler.repeat(before)}Ｎeedle${filler.repeat(after)}`;
      expect(text.slice(...locate(text, 'needle'))).toBe('Ｎeedle');
    }),
    { seed: 8, numRuns: 200 },
  );
});
