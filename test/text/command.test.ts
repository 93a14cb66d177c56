import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellCommand } from '../../src/text/command.ts';

test('a shell reads any words back as they were', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...'a \n\'"\\$()`!*~#;&=-続') }), { seed: 1, numRuns: 300 });
  const output = execFileSync('/bin/sh', ['-c', shellCommand(['printf', '%s\\0', ...words])], { encoding: 'utf8', env: {} });
  expect(output.split('\0').slice(0, -1)).toEqual(words);
});
