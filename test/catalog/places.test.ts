import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assessed, catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

function withWorktree(path) {
  const home = store().session({ project: 'api' });
  const repository = home.project('api').git();
  const worktree = repository.worktree('side', { path: join(home.home, path) });
  home.add({ project: worktree });
  return { home, repository, worktree, grouped: { project: repository.path, worktree: worktree.path } };
}

test('a worktree and its subfolders belong to their repository', async () => {
  const { home, worktree, grouped } = withWorktree('elsewhere/side');
  mkdirSync(join(worktree.path, 'docs'));
  home.add({ project: join(worktree.path, 'docs') });
  expect(await assessed(home)).toMatchObject(grouped);
});

test("a deleted worktree is traced by git's record of it", async () => {
  const { home, worktree, grouped } = withWorktree('elsewhere/side');
  rmSync(worktree.path, { recursive: true });
  expect(await assessed(home)).toMatchObject({ ...grouped, flags: ['missing'] });
});

test.each([
  ['by its path, if Claude Code made it', 'src/api/.claude/worktrees/side', false],
  ['by memory', 'elsewhere/side', true],
])('a worktree that git has forgotten is traced %s', async (_, path, seenBefore) => {
  const { home, repository, worktree, grouped } = withWorktree(path);
  if (seenBefore) await (await catalogOf(home)).close();
  for (const folder of [worktree.path, join(repository.path, '.git/worktrees')]) rmSync(folder, { recursive: true });
  expect(await assessed(home)).toMatchObject(grouped);
});

test('a bound worktree beats a relocation, which beats the recorded folder', async () => {
  const home = store().session({}, (t) => t.relocated('/moved').worktree('/bound', '/moved'));
  expect(await assessed(home)).toMatchObject({ cwd: '/bound', project: '/moved' });
  home.last.append((t) => t.worktree(null));
  expect((await assessed(home)).cwd).toBe('/moved');
});
