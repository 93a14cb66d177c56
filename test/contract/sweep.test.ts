import { expect, test } from 'vitest';
import { DAY, lab } from './support/lab.ts';

test('a real sweep takes the session whose expiry has passed, and leaves the one that is only expiring', async () => {
  const machine = await lab();
  const [expired, expiring] = [await machine.record('finished'), await machine.record('api-error')];
  machine.age(expired, 31 * DAY);
  machine.age(expiring, 29 * DAY);
  const sessions = await machine.list('is:expiring');
  expect(sessions).toMatchObject([{ id: expiring.id }, { id: expired.id }]);
  expect(sessions.map(({ expiresAt }) => Date.parse(expiresAt) < Date.now())).toEqual([false, true]);

  await machine.sweep();
  expect(await machine.list()).toMatchObject([{ id: expiring.id }]);
});
