import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { Transcript } from '../../src/demo/transcript.ts';
import { perform, steps } from '../support/arbitrary-rows.ts';
import { catalogOf, hostOf, titles } from '../support/catalog.ts';
import { store } from '../support/store.ts';

const filesOf = ({ vault }) => readdirSync(vault.cache).map((name) => join(vault.cache, name));
const cached = (catalog) =>
  filesOf(catalog)
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');

async function saved(home) {
  const catalog = await catalogOf(home);
  await catalog.close();
  return catalog;
}

const CHANGES = {
  append: (path, _, text) => appendFileSync(path, text),
  appendPart: (path, _, text, amount) => appendFileSync(path, Buffer.from(text).subarray(0, -1 - (amount % 3) * amount)),
  truncate: (path, _, __, amount) => existsSync(path) && truncateSync(path, Math.floor((statSync(path).size * amount) / 100)),
  rewrite: (path, _, text) => writeFileSync(path, text),
  replace: (path, _, text) => {
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  },
  move: (path, other) => existsSync(path) && renameSync(path, other),
  remove: (path) => rmSync(path, { force: true }),
};

test('after any changes to the store, the cached catalog equals a fresh scan', async () => {
  const change = fc.record({
    kind: fc.constantFrom('append', 'append', ...Object.keys(CHANGES)),
    file: fc.nat(2),
    other: fc.nat(2),
    run: steps,
    amount: fc.nat(99),
    restart: fc.boolean(),
  });
  const view = async (catalog) => ({
    sessions: JSON.parse(JSON.stringify(catalog.sessions)),
    found: await Promise.all(['alpha', '請求', '"beta gamma"', 'file:alpha'].map((query) => titles(catalog, query))),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 10, size: 'max' }), async (changes) => {
      const home = store();
      const paths = ['-src-app/one', '-src-app/two', '-src-alpha/one'].map((name) =>
        join(home.claudeDir, 'projects', `${name}.jsonl`),
      );
      for (const path of paths) mkdirSync(dirname(path), { recursive: true });
      const now = () => 2e12;
      let catalog = await catalogOf(home, { now });
      for (const [index, { kind, file, other, run, amount, restart }] of changes.entries()) {
        CHANGES[kind](paths[file], paths[other], perform(new Transcript({ cwd: '/src/app' }), run).toString(), amount);
        if (restart) catalog = new Catalog(hostOf(home, { now }));
        await catalog.refresh(restart || amount % 2 ? {} : { only: paths, background: true });
        await catalog.save();
        const fresh = await catalogOf(home, { now, env: { XDG_CACHE_HOME: join(home.root, `fresh-${index}`) } });
        expect(await view(catalog)).toEqual(await view(fresh));
      }
    }),
    { seed: 4, numRuns: 60 },
  );
});

test('a folder that lost one session and gained another shows the new one', async () => {
  const home = store().session({ name: 'stays' }).session({ name: 'goes' });
  await saved(home);
  rmSync(home.last.path);
  home.add({ name: 'comes' });
  expect((await titles(home, '')).sort()).toEqual(['comes', 'stays']);
});

test('a folder that was moved, with a link left in its place, is listed once and where it now is', async () => {
  const home = store().session({ name: 'one' }).session({ name: 'two' });
  await saved(home);
  const folder = dirname(home.last.path);
  renameSync(folder, `${folder}-moved`);
  symlinkSync(`${folder}-moved`, folder);
  expect((await catalogOf(home)).sessions.map(({ path }) => dirname(path))).toEqual(Array(2).fill(`${folder}-moved`));
});

test('a large index keeps a change apart, starts with the first screen, and reads like a fresh scan', async () => {
  const home = store();
  for (let index = 0; index < 700; index++) home.add({ name: `請求-${index}`, age: `${index + 1}m`, project: `p${index % 3}` });
  const now = () => 2e12;
  const all = join((await saved(home)).vault.cache, 'all');
  const written = statSync(all).ino;
  home.last.append((t) => t.prompt('needle'));
  await saved(home);
  expect([statSync(all).ino, await titles(home, 'needle')]).toEqual([written, ['請求-699']]);

  const catalog = new Catalog(hostOf(home, { now }));
  catalog.glance();
  const glanced = catalog.sessions.map(({ name }) => name);
  expect(glanced).toEqual(expect.arrayContaining(['請求-0', '請求-119', '請求-699']));
  expect(glanced).toHaveLength(121);
  await catalog.refresh();
  const fresh = await catalogOf(home, { now, env: { XDG_CACHE_HOME: join(home.root, 'fresh') } });
  expect(JSON.parse(JSON.stringify(catalog.sessions))).toEqual(JSON.parse(JSON.stringify(fresh.sessions)));
});

test('a session that grows is read from where the last scan stopped', async () => {
  const home = store().session({ prompt: 'first' });
  const [before] = (await saved(home)).cache.entries.get(home.last.path).text;
  home.last.append((t) => t.prompt('second').reply('third'));
  const { text } = (await saved(home)).cache.entries.get(home.last.path);
  expect(text).toEqual([before, [expect.any(String), 0, 'second third '.length, 'second third '.length, 0]]);
});

test('an index that was made without text gains it when a search needs it', async () => {
  const home = store().session({ name: 'one', reply: 'needle' });
  const bare = new Catalog(hostOf(home));
  bare.cache.withText = false;
  await bare.refresh();
  await bare.close();
  expect([cached(bare).includes('needle'), await titles(bare, 'needle')]).toEqual([false, ['one']]);
  expect(cached(await saved(home))).toMatch(/needle/);
});

test('many small additions are merged, and stay searchable', async () => {
  const home = store().session({ name: 'busy' });
  const catalog = await catalogOf(home);
  for (let turn = 0; turn < 60; turn++) {
    home.last.append((t) => t.prompt(`word${turn}end`));
    await catalog.refresh();
  }
  await catalog.close();
  expect(filesOf(catalog).length).toBeLessThan(5);
  expect(await titles(home, '"word0end" "word59end"')).toEqual(['busy']);
});

test("a deleted session's text leaves the cache, and its neighbours' stays", async () => {
  const home = store().session({ name: 'stays', reply: 'ordinary' }).session({ name: 'secret-name', reply: 'secret-reply' });
  expect(cached(await saved(home))).toMatch(/secret-reply/);
  rmSync(home.last.path);
  const text = cached(await saved(home));
  expect(text).not.toMatch(/secret/);
  expect(text).toMatch(/ordinary/);
});

test.each([
  ['cut short', (path) => truncateSync(path, Math.floor(statSync(path).size / 2))],
  ['zeroed', (path) => writeFileSync(path, Buffer.alloc(statSync(path).size))],
  ['overwritten', (path) => writeFileSync(path, Buffer.alloc(statSync(path).size, 'junk'))],
  ['deleted', (path) => rmSync(path)],
])('any one cache file can be %s without changing an answer', async (_, damage) => {
  const home = store().session({ name: 'one', reply: 'needle' }).session({ name: 'two' });
  for (let index = 0; index < 2; index++) {
    damage(filesOf(await saved(home))[index]);
    const catalog = await catalogOf(home);
    expect([await titles(catalog, 'needle'), catalog.sessions.length]).toEqual([['one'], 2]);
    await catalog.close();
  }
  expect(cached(await saved(home))).toMatch(/needle/);
});

test('search works when the cache cannot be written', async () => {
  const home = store().session({ name: 'one', reply: 'needle' });
  home.write('.cache', 'a file, where a folder is needed');
  const catalog = await saved(home);
  expect(await titles(catalog, 'needle')).toEqual(['one']);
  expect(catalog.problems).toEqual([{ path: catalog.vault.cache, message: expect.stringContaining('ENOTDIR') }]);
});

test('an open catalog still searches after another process has tidied the cache', async () => {
  const home = store().session({ name: 'one', reply: 'needle' }).session({ name: 'two' });
  const open = await catalogOf(home);
  await open.save();
  rmSync(home.last.path);
  await saved(home);
  expect(await titles(open, 'needle')).toEqual(['one']);
});

test('a process that has long been open neither writes back what was purged nor discards newer work', async () => {
  const home = store().session({ name: 'busy' }).session({ name: 'neighbour' }).session({ name: 'secret' });
  const [busy, , secret] = home.sessions;
  const open = await catalogOf(home);
  await open.save();
  rmSync(secret.path);
  home.add({ name: 'newer', reply: 'indexed elsewhere' });
  await saved(home);

  busy.append((t) => t.prompt('more'));
  await open.refresh({ only: [busy.path] });
  await open.close();
  expect(cached(open)).not.toMatch(/secret/);
  expect(cached(open)).toMatch(/indexed elsewhere/);
  expect([...open.cache.entries.values()].map(({ text }) => text.every(([pack]) => pack))).toEqual([true, true, true]);
});

test('a damaged index does not keep what it held', async () => {
  const home = store().session({ name: 'secret' });
  const recent = join((await saved(home)).vault.cache, 'recent');
  writeFileSync(recent, 'junk', { flag: 'r+' });
  rmSync(home.last.path);
  expect(cached(await saved(home))).not.toMatch(/secret/);
});

test('the cache is for its owner alone', async () => {
  const catalog = await saved(store().session());
  const modes = [catalog.vault.cache, ...filesOf(catalog)].map((path) => statSync(path).mode & 0o077);
  expect(modes).toEqual([0, 0, 0]);
});

test('a glance shows new and grown sessions before the whole store is read', async () => {
  const home = store().session({ name: 'grown', age: '3d' }).session({ name: 'gone', age: '2d' });
  await saved(home);
  rmSync(home.last.path);
  home.named('grown').append((t) => t.prompt('more'));
  home.add({ name: 'new' }).touch(Date.now() + 1000);
  const catalog = new Catalog(hostOf(home));
  catalog.glance();
  expect(catalog.sessions.map(({ title, state }) => `${title} ${state}`)).toEqual(['grown interrupted', 'new idle']);
  expect(catalog.complete).toBe(false);
});

test.each([false, true])('worker threads give the same catalog (in the background: %s)', async (background) => {
  const home = store();
  for (let index = 0; index < 8; index++) {
    home.add({
      name: `big-${index}`,
      reply: `needle${index}`,
      before: (t) => t.prompt('go').call('Bash', {}).result('x'.repeat(1e7)),
    });
  }
  const catalog = new Catalog(hostOf(home));
  await catalog.refresh({ background });
  expect(catalog.sessions.map(({ facts }) => facts.turns)).toEqual(Array(8).fill(2));
  for (let index = 0; index < 8; index++) expect(await titles(catalog, `needle${index}`)).toEqual([`big-${index}`]);
});
