import { expect, test } from 'vitest';
import { elapsed } from '../../src/text/units.ts';

test('time that has passed is never told in milliseconds', () => {
  expect([-5, 0, 1500, 2999, 240_000].map(elapsed)).toEqual(['1 second', '1 second', '1 second', '2 seconds', '4 minutes']);
});
