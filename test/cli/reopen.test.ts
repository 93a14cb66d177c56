import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';

test('outside tmux it prints a command for each lost session, and says which cannot be opened', async () => {
  const home = store().session({ name: 'closed' }).session({ name: 'lost', exited: false });
  rmSync(home.add({ name: 'homeless', project: 'gone', exited: false }).cwd, { recursive: true });
  for (const name of ['lost', 'homeless']) home.named(name).dead();
  const { stdout, stderr } = await reprise(home, 'reopen', '--', '--model', 'a b');
  expect(stdout).toBe(`reprise resume ${home.named('lost').id} -- --model 'a b'`);
  expect(stderr).toMatch(/homeless.*--in DIR/s);
  expect(home.launches()).toEqual([]);
});

test('with nothing lost it prints no command', async () => {
  expect(await reprise(store().session({}), 'reopen')).toEqual({
    exitCode: 0,
    stdout: '',
    stderr: 'There is no session to reopen.',
  });
});
