import fc from 'fast-check';
import { test } from 'vitest';
import { isoTime } from '../../src/cli/session-json.ts';

test('times are written as Date writes them', () => {
  const times = fc.oneof(
    fc.integer({ min: -9e15, max: 9e15 }),
    fc.integer({ min: 0, max: 2e15 }).map((micros) => micros / 1000),
  );
  fc.assert(
    fc.property(times, (time) => isoTime(time) === new Date(time).toJSON()),
    { seed: 7, numRuns: 2000 },
  );
});
