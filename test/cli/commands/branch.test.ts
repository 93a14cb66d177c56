import { expect, test } from 'vitest';
import { reprise } from '../../support/run.ts';
import { store } from '../../support/store.ts';

test('branch prints the new id and opens it in its folder', async () => {
  const home = store().session({ name: 'work' });
  const { stdout, exitCode } = await reprise(home, 'branch', 'work', '--', '--model', 'opus', { input: '' });
  const [id] = stdout.split('\n');
  expect(exitCode).toBe(0);
  expect(id).not.toBe(home.last.id);
  expect(home.launches()).toMatchObject([{ cwd: home.last.cwd, argv: expect.arrayContaining([id, '--model', 'opus']) }]);
});

test('with --no-resume or --json it opens nothing', async () => {
  const home = store().session({ name: 'work' });
  const { stdout } = await reprise(home, 'branch', 'work', '--no-resume', '--name', 'first');
  const { json } = await reprise(home, 'branch', 'first', '--json');
  expect(json).toMatchObject({ parentId: stdout, turns: 1, dryRun: false });
  expect(home.launches()).toEqual([]);
});

test('a dry run and every refusal leave no branch', async () => {
  const home = store().session({ name: 'lost', project: 'gone' }).session({ name: 'work' });
  home.project('gone').remove();
  expect((await reprise(home, 'branch', 'work', '--dry-run')).stdout).toContain('the whole conversation (1 turn)');
  for (const args of [['work', '--at', '0'], ['work', '--at', '2'], ['work', '--at', '1.5'], ['work', '--name', ''], ['lost']]) {
    expect((await reprise(home, 'branch', ...args)).exitCode, args.join(' ')).toBe(2);
  }
  expect((await reprise(home, 'list', '--json')).json).toHaveLength(2);
});
