import { existsSync, readFileSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reprise } from '../support/run.ts';
import { hasOtherFileSystem, otherFileSystem, snapshot } from '../support/snapshot.ts';
import { store } from '../support/store.ts';

describe.for(['the same', ...(hasOtherFileSystem ? ['another'] : [])])('with pins on %s file system', (where) => {
  const pinned = async () => {
    const home = store().session({ name: 'keep', age: '5d' });
    if (where === 'another') home.env.XDG_DATA_HOME = otherFileSystem();
    const { mtimeMs } = statSync(home.last.path);
    await reprise(home, 'pin', 'keep');
    expect(statSync(home.last.path).mtimeMs).toBe(mtimeMs);
    return home;
  };

  test('a swept session can be purged and restored, and unpinning puts all of it back', async () => {
    const home = await pinned();
    home.last.append((t) => t.prompt('more').reply('done')).sideFiles();
    await reprise(home, 'list');
    const before = snapshot(home.claudeDir);
    for (const folder of ['projects', 'file-history', 'tasks']) rmSync(`${home.claudeDir}/${folder}`, { recursive: true });
    await reprise(home, 'purge', 'keep', '--yes');
    expect((await reprise(home, 'list', '--json')).json).toEqual([]);
    await reprise(home, 'undo');
    expect((await reprise(home, 'unpin', 'keep')).exitCode).toBe(0);
    expect(snapshot(home.claudeDir)).toEqual(before);
  });

  test('an unchanged pin is not linked again', async () => {
    const home = await pinned();
    const { ctimeMs } = statSync(home.last.path);
    await reprise(home, 'list');
    expect(statSync(home.last.path).ctimeMs).toBe(ctimeMs);
  });

  test.for(['cut', 'replaced'])('the whole transcript outlives being %s', async (how) => {
    const home = await pinned();
    const whole = home.last.text();
    if (how === 'cut') truncateSync(home.last.path, 10);
    else renameSync(home.write('new', '{}\n'), home.last.path);
    const earlier = /earlier one: (.+)/.exec((await reprise(home, 'list')).stderr)?.[1] ?? '';
    expect(readFileSync(earlier, 'utf8')).toBe(whole);
    expect((await reprise(home, 'list')).stderr).toBe('');
    await reprise(home, 'unpin', home.last.id);
    expect((await reprise(home, 'trash', '--json')).json).toMatchObject([{ kind: 'unpin', bytes: whole.length }]);
  });
});

test('one answer re-homes a folder’s sessions, subfolders and pins included', async () => {
  const home = store().session({ name: 'top', project: 'api', age: '3d' }).session({ name: 'deep', project: 'api/lib' });
  home.session({ name: 'neighbour', project: 'api-v2', age: '4d' });
  const top = home.named('top');
  top.subagent('finished');
  const [text, { mtimeMs }] = [top.text(), statSync(top.path)];
  await reprise(home, 'pin', 'top');
  const moved = `${home.home}/moved`;
  expect((await reprise(home, 'rehome', top.cwd, home.home)).exitCode).toBe(2);
  renameSync(top.cwd, moved);
  expect((await reprise(home, 'rehome', top.cwd, moved)).exitCode).toBe(0);

  const { json } = await reprise(home, 'list', '--json');
  expect(json.map(({ cwd }: { cwd: string }) => cwd)).toEqual([`${moved}/lib`, moved, home.last.cwd]);
  const { path, flags } = json[1];
  expect(flags).toContain('pinned');
  expect(readFileSync(path, 'utf8').startsWith(text)).toBe(true);
  expect(statSync(path).mtimeMs).toBeCloseTo(mtimeMs, 0);
  expect([top.folder, path.replace('.jsonl', '/subagents')].map(existsSync)).toEqual([false, true]);
});
