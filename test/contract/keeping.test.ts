import { existsSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, lab } from './support/lab.ts';

test('a real sweep spares a restored session, and a pinned one that it takes resumes whole', async () => {
  const machine = await lab();
  const pinned = await machine.record('multi-turn');
  const restored = await machine.record('multi-turn', { name: 'restored' });
  await machine.reprise(['pin', pinned.id]);
  await machine.claude(['-p', '--resume', pinned.id, 'Asked after pinning'], pinned);
  machine.age(restored, 40 * DAY);
  expect((await machine.reprise(['purge', restored.id, '--yes'])).exitCode).toBe(0);
  await machine.reprise(['undo']);
  machine.age(pinned, 40 * DAY);

  await machine.sweep();
  expect([pinned.path, restored.path].map(existsSync)).toEqual([false, true]);
  await machine.reprise(['resume', pinned.id, '--headless', '--prompt', 'Go on']);
  expect(machine.told().at(-1)?.text).toMatch(/Question one.*Answer three.*Asked after pinning.*Go on/s);
  await machine.claude(['-p', '--resume', restored.id, 'Still there?'], restored);
  expect(machine.told().at(-1)?.text).toMatch(/Question one.*Answer three.*Still there/s);
});

test('Claude Code continues a re-homed session in its new folder', async () => {
  const machine = await lab();
  const session = await machine.record('multi-turn');
  const cwd = `${session.cwd}-moved`;
  renameSync(session.cwd, cwd);
  expect((await machine.reprise(['rehome', session.cwd, cwd])).exitCode).toBe(0);
  await machine.claude(['-p', '--continue', 'Where are we?'], { cwd });
  expect(machine.told().at(-1)?.text).toMatch(/Question one.*Answer three.*Where are we/s);
  expect(await machine.list()).toMatchObject([{ id: session.id, cwd }]);
});
