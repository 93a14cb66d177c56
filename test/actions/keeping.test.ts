import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { diskUse } from '../../src/actions/disk-use.ts';
import { goneFolder } from '../../src/actions/rehome.ts';
import { upkeep } from '../../src/actions/upkeep.ts';
import { Snapshot } from '../../src/catalog/snapshot.ts';
import { walk } from '../../src/vault/files/tree.ts';
import { assessed, catalogOf } from '../support/catalog.ts';
import { REPRISE, reprise, run } from '../support/run.ts';
import { snapshot } from '../support/snapshot.ts';
import { type Store, store } from '../support/store.ts';

const FAULT = fileURLToPath(new URL('../support/fault.cjs', import.meta.url));
const data = (home: Store) => `${home.home}/.local/share/reprise/default`;

async function killedAt(home: Store, step: number, ...args: string[]) {
  const env = { FAULT: 'kill', FAULT_AT: String(step) };
  return (await run(home, [process.execPath, '--require', FAULT, REPRISE, ...args], { env })).stderr.includes('FAULT');
}

test.for(['pin', 'rehome'])('a second %s finishes one that was killed at any step', async (verb) => {
  let step = 0;
  for (let struck = true; struck; ) {
    const home = store().session({ name: 'keep' });
    const { cwd, folder } = home.last;
    home.write(`${folder}/tool-results/a.txt`, 'a result');
    const [text, moved] = [home.last.text(), `${home.home}/moved`];
    if (verb === 'rehome') {
      await reprise(home, 'pin', 'keep');
      renameSync(cwd, moved);
    }
    const args = verb === 'pin' ? ['pin', 'keep'] : ['rehome', cwd, moved];
    struck = await killedAt(home, ++step, ...args);
    expect((await catalogOf(home)).sessions, `step ${step}`).toHaveLength(1);
    await reprise(home, ...args);
    const session = await assessed(home);
    expect([session.cwd, session.flags.includes('pinned')], `step ${step}`).toEqual([verb === 'pin' ? cwd : moved, true]);
    expect(readFileSync(session.path.replace('.jsonl', '/tool-results/a.txt'), 'utf8')).toBe('a result');
    rmSync(dirname(session.path), { recursive: true });
    expect(readFileSync((await assessed(home)).path, 'utf8').startsWith(text)).toBe(true);
  }
  expect(step).toBeGreaterThan(4);
});

test.for(['transcript', 'folder'])('a linked %s can be pinned, purged, restored and re-homed', async (what) => {
  const home = store().session({ name: 'keep' });
  const { path, cwd } = home.last;
  const link = what === 'folder' ? dirname(path) : path;
  const target = what === 'folder' ? `${home.home}/elsewhere` : `${dirname(path)}/real.bak`;
  const text = home.last.text();
  renameSync(link, target);
  symlinkSync(relative(dirname(link), target), link);
  renameSync(cwd, `${home.home}/moved`);
  for (const args of [['pin', 'keep'], ['purge', 'keep', '-y'], ['undo'], ['rehome', cwd, 'moved'], ['unpin', 'keep']])
    expect(await reprise(home, ...args), args[0]).toMatchObject({ exitCode: 0 });
  const session = await assessed(home);
  expect(session.cwd).toBe(`${home.home}/moved`);
  expect(readFileSync(session.path, 'utf8').startsWith(text)).toBe(true);
});

test.for(['absent', 'an empty mount point', 'a dangling link', 'a file'])(
  'notes, pins and side files outlast a store that is %s',
  async (how) => {
    const home = store().session({ name: 'pinned' }).session({ name: 'noted' });
    home.last.sideFiles();
    await reprise(home, 'pin', 'pinned');
    await reprise(home, 'prompt', 'noted', 'go on');
    const before = snapshot(data(home), home.claudeDir);
    const [projects, away] = [`${home.claudeDir}/projects`, `${home.home}/away`];
    renameSync(projects, away);
    if (how === 'an empty mount point') mkdirSync(projects);
    if (how === 'a dangling link') symlinkSync('nowhere', projects);
    if (how === 'a file') home.write(projects, '');
    await reprise(home, 'clean', '--yes');
    rmSync(projects, { recursive: true, force: true });
    renameSync(away, projects);
    expect(snapshot(data(home), home.claudeDir)).toEqual(before);
  },
);

test('upkeep adds to a spare copy in place, and works out only the sessions that it needs', async () => {
  const home = store().session({ name: 'noted' }).session({ name: 'keep' });
  await reprise(home, 'pin', 'keep');
  await reprise(home, 'prompt', 'noted', 'go on');
  const spare = `${data(home)}/pins/${home.last.id}/spare.jsonl`;
  const { ino } = statSync(spare);
  appendFileSync(home.last.path, `{"type":"padding","text":"${'x'.repeat(17e6)}"}\n`);
  const catalog = await catalogOf(home);
  const all = vi.spyOn(Snapshot.prototype, 'sessions', 'get');
  expect(await upkeep(catalog)).toEqual([]);
  expect(all).not.toHaveBeenCalled();
  all.mockRestore();
  expect(statSync(spare).ino).toBe(ino);
  expect(readFileSync(spare).equals(readFileSync(home.last.path))).toBe(true);
});

test('all that reprise makes is for its owner alone', async () => {
  const home = store().session({ name: 'gone' }).session({ name: 'keep' });
  chmodSync(home.last.path, 0o644);
  for (const args of [
    ['pin', 'keep'],
    ['prompt', 'keep', 'go on'],
    ['purge', 'gone', '-y'],
  ])
    await reprise(home, ...args);
  const made = [...walk(dirname(data(home))), ...walk(`${home.home}/.cache/reprise`)];
  const open = made.filter(({ path, stats }) => stats.mode & 0o77 && !/[\da-f]{12}\.jsonl$/.test(path));
  expect(made.map(({ path }) => basename(path))).toContain('spare.jsonl');
  expect(open.map(({ path }) => path)).toEqual([]);
});

test('a fork comes back with the tool results that went to the trash with its parent', async () => {
  const home = store().session({ name: 'parent' });
  const [shared = '', own = ''] = ['a', 'b'].map((name) => home.write(`${home.last.folder}/tool-results/${name}.txt`, name));
  home.add({ name: 'fork', prompt: `Output saved to ${shared}.` });
  const before = snapshot(home.claudeDir);
  await reprise(home, 'purge', 'parent', 'fork', '-y');
  await reprise(home, 'trash', 'restore', 'fork');
  expect([shared, own].map(existsSync)).toEqual([true, false]);
  await reprise(home, 'undo');
  expect(snapshot(home.claudeDir)).toEqual(before);
});

test('clean finds what a killed branch left, but not one that is being written', async () => {
  const home = store().session();
  const files = [2 ** 22 + 1, process.pid].map((pid) => home.write(`${dirname(home.last.path)}/.reprise.${pid}-abc.tmp`, 'rows'));
  expect((await reprise(home, 'clean', '--dry-run')).stdout).toContain('An unfinished branch');
  await reprise(home, 'clean', '-y');
  expect(files.map(existsSync)).toEqual([false, true]);
  await reprise(home, 'undo');
  expect(files.map(existsSync)).toEqual([true, true]);
});

test('each byte is counted once', async () => {
  const home = store().session({ name: 'keep' });
  const { size } = statSync(home.last.path);
  home.write('.claude/debug/00000000-0000-4000-8000-000000000001.txt', 'left');
  await reprise(home, 'pin', 'keep');
  expect(await diskUse(await catalogOf(home))).toMatchObject({ sessions: size, pins: size, leftovers: 4, trash: 0 });
  rmSync(home.last.path);
  expect((await reprise(home, 'purge', 'keep', '-y', '--json')).json.bytes).toBe(2 * size);
  expect((await reprise(home, 'trash')).stdout).toContain('another 7 days');
});

test('the folder that went is the highest one missing', async () => {
  const home = store().session({ project: 'api/lib/deep' });
  expect(goneFolder(await assessed(home))).toBeNull();
  rmSync(`${home.home}/src/api`, { recursive: true });
  expect(goneFolder(await assessed(home))).toBe(`${home.home}/src/api`);
});

test('a purge on a full disk says how to make room', async () => {
  const home = store().session({ name: 'big' });
  const env = { FAULT: 'full disk', FAULT_AT: '1' };
  const result = await run(home, [process.execPath, '--require', FAULT, REPRISE, 'purge', 'big', '-y'], { env });
  expect(result).toMatchObject({ exitCode: 4, stderr: expect.stringContaining('--permanent') });
});
