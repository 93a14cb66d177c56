import { existsSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { planPurge, runPurge } from '../../src/actions/purge.ts';
import { upkeep } from '../../src/actions/upkeep.ts';
import { catalogOf, titles } from '../support/catalog.ts';
import { reprise } from '../support/run.ts';
import { snapshot } from '../support/snapshot.ts';
import { type Store, store } from '../support/store.ts';

const DAY = 86_400_000;
const held = (home: Store) => Object.values(snapshot(`${home.home}/.local`, `${home.home}/.cache`)).join();

test('a purge takes what is the session’s alone, and undo brings it back clear of the sweep', async () => {
  const home = store().session({ name: 'old', age: '40d' });
  const { id, path, folder } = home.last;
  const [result = ''] = home.last.sideFiles();
  home.write(`${dirname(path)}/agent-1.jsonl`, `{"sessionId":"${id}"}\n`);
  const outside = home.write('outside/file', 'mine');
  symlinkSync(dirname(outside), `${folder}/link`);
  const memory = home.write(`${dirname(path)}/memory/MEMORY.md`, 'remember');
  const stray = home.add({ id: 'memory' });
  const fork = home.add({ prompt: `Output saved to ${result}.` });
  const before = snapshot(home.claudeDir, home.tmp);

  expect((await reprise(home, 'purge', 'old')).exitCode).toBe(2);
  expect((await reprise(home, 'purge', 'old', '--dry-run')).stderr).toContain('Named: "old"');
  expect(snapshot(home.claudeDir, home.tmp)).toEqual(before);
  expect((await reprise(home, 'purge', 'old', stray.path, '--yes')).exitCode).toBe(0);
  expect(Object.keys(snapshot(home.claudeDir, home.tmp)).sort()).toEqual([result, memory, fork.path].sort());
  expect(existsSync(outside)).toBe(true);
  expect(statSync(`${home.home}/.local/share/reprise/default/trash`).mode & 0o77).toBe(0);

  await reprise(home, 'undo');
  expect(snapshot(home.claudeDir, home.tmp)).toEqual(before);
  expect(Math.round((Date.now() - statSync(path).mtimeMs) / DAY)).toBe(27);
});

test('a session that starts running while it is being moved stays', async () => {
  const home = store().session();
  const catalog = await catalogOf(home);
  const outcome = await runPurge(catalog, await planPurge(catalog, catalog.sessions), () => home.last.live());
  expect(outcome).toMatchObject({ skipped: 1, batch: null });
  expect(existsSync(home.last.path)).toBe(true);
  expect(await reprise(home, 'purge', home.last.id, '--yes')).toMatchObject({ exitCode: 2 });
});

test('a restore writes over nothing newer', async () => {
  const home = store().session({ name: 'old' });
  const log = home.write(`.claude/debug/${home.last.id}.txt`, 'older');
  await reprise(home, 'purge', 'old', '--yes');
  for (const path of [home.last.path, log]) home.write(path, 'newer');
  expect(await reprise(home, 'undo')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('A newer file') });
  rmSync(home.last.path);
  expect((await reprise(home, 'trash', 'restore', 'old')).exitCode).toBe(0);
  expect([log, `${log}.restored`].map((path) => readFileSync(path, 'utf8'))).toEqual(['newer', 'older']);
});

test.for(['emptied', 'permanent', 'swept', 'expired'])('nothing of a session stays in reprise’s folders once %s', async (how) => {
  const home = store().session({ prompt: 'zebra' }).session();
  const [{ id, path }] = home.sessions as [Store['last']];
  await reprise(home, 'prompt', id, 'zebra again');
  if (how !== 'swept') await reprise(home, 'pin', id);
  expect(held(home)).toContain('zebra');
  if (how === 'swept') rmSync(path);
  else await reprise(home, 'purge', id, '--yes', ...(how === 'permanent' ? ['--permanent'] : []));
  if (how === 'expired') await upkeep(await catalogOf(home, { now: () => Date.now() + 8 * DAY }));
  if (how === 'emptied') {
    const { json } = await reprise(home, 'trash', 'empty', '--yes', '--json');
    expect(json.freed).toBe(json.bytes);
  }
  if (how === 'swept') await reprise(home, 'list');
  expect(held(home)).not.toContain('zebra');
});

test('a batch from a newer reprise is neither restored nor deleted', async () => {
  const home = store().session();
  const batch = '.local/share/reprise/default/trash/20200101-000000-000';
  const files = [home.write(`${batch}/batch.json`, { format: 2 }), home.write(`${batch}/0/file`, 'kept')];
  expect(await reprise(home, 'undo')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('newer reprise') });
  await reprise(home, 'trash', 'empty', '--yes');
  expect(files.filter(existsSync)).toEqual(files);
});

test('clean takes the stale, the empty and the left behind, and one undo returns them', async () => {
  const home = store().session({ prompt: 'stale', age: '20d' }).session({ state: 'empty' }).session({ prompt: 'fresh' });
  home.session({ name: 'named', age: '20d' }).session({ prompt: 'paused', state: 'deferred', age: '20d' });
  const [gone, starting] = [home.add(), home.add().live()];
  const [left, needed] = [gone.sideFiles(), starting.sideFiles()];
  for (const { path } of [gone, starting]) rmSync(path);
  const before = snapshot(home.claudeDir, home.tmp);
  const { json } = await reprise(home, 'clean', '--yes', '--json');
  expect(json).toMatchObject({ sessions: [{ reason: 'stale' }, { reason: 'empty' }], leftovers: [{ id: gone.id }] });
  expect((await titles(home)).sort()).toEqual(['fresh', 'named', 'paused']);
  expect([...left, ...needed].filter(existsSync)).toEqual(needed);
  await reprise(home, 'undo');
  expect(snapshot(home.claudeDir, home.tmp)).toEqual(before);
});

test('clean knows which files a session edited, with no index yet', async () => {
  const home = store().session({ age: '20d' });
  home.session({
    age: '20d',
    before: (t) => t.prompt('edit').call('Edit', { file_path: '/src/auth.ts' }).result('ok').reply('done'),
  });
  const { json } = await reprise(home, 'clean', 'not:file:auth.ts', '--dry-run', '--json');
  expect(json.sessions).toMatchObject([{ id: home.sessions[0]?.id }]);
});

test('clean’s filters only narrow, and a mistyped one is an error', async () => {
  const home = store().session({ project: 'api', age: '5d' }).session({ project: 'api-v2', age: '20d' });
  for (const filter of ['api', '', 'olderr:3d', 'older:3', 'is:stal', 'project:ap', 'not:project:apii', 'not:project:~/src'])
    expect((await reprise(home, 'clean', filter, '--yes')).exitCode, filter).toBe(2);
  const { json } = await reprise(home, 'clean', 'project:api', 'older:3d', '--yes', '--json');
  expect(json.sessions).toMatchObject([{ id: home.sessions[0]?.id }]);
});
