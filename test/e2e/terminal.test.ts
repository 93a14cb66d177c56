import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../src/demo/files.ts';
import { REPRISE, reprise } from '../support/run.ts';
import { store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';
import { unprivileged } from '../support/unprivileged.ts';

test.each([
  [[], 'auth'],
  [['resume', 'auth'], 'ready'],
])('a terminal that hangs up under reprise %j leaves no stack trace and nothing running', async (args, shown) => {
  const home = store().session({ name: 'auth' }).program('claude', ['sh', '-c', 'echo ready; exec cat', 'claude']);
  const script = 'trap : HUP; "$@" 2>log; echo "ended $?" >>log';
  const app = await terminal(home, ['sh', '-c', script, 'sh', process.execPath, REPRISE, ...args]);
  await app.toShow(shown);
  app.hangUp();
  const log = () => textOf(join(home.home, 'log'));
  await expect.poll(log).toContain('ended');
  expect(log()).not.toMatch(/Assertion|\n\s+at |ended 134/);
  expect((await reprise(home, 'list', '--json')).json).toMatchObject([{ state: 'idle' }]);
});

test('in a pipeline, reprise leaves the modes that the next program has set', async () => {
  const home = store().session({ state: 'deferred', input: { command: 'x'.repeat(500_000) } });
  // The output is more than a pipe holds, so reprise is still running when the modes change.
  const script = '"$@" list --json | { head -c 1 >/dev/null; stty -echo </dev/tty; cat >/dev/null; }; stty -a; echo end';
  const app = await terminal(home, ['sh', '-c', script, 'sh', process.execPath, REPRISE]);
  await app.toShow('end');
  expect(app.screen()).toMatch(/(^|\s)-echo\s/);
});

test('the browser takes keys on a terminal that it may not open by name, as after su', async () => {
  const home = store().tools('tty').session({ name: 'auth' }).session({ name: 'other' });
  const app = await terminal(home, ['sh', '-c', 'chmod 0 "$(tty)"; exec "$@"', 'sh', ...unprivileged(home)]);
  await app.toShow('2 sessions');
  await app.type('au');
  await app.paste('th');
  await app.toShow('> auth');
  await app.notToShow('other');
  await app.press('ctrl+c');
  expect(await app.exited()).toBe(130);
});
