import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { assessed, catalogOf, titles } from '../support/catalog.ts';
import { store } from '../support/store.ts';
import { screen } from './screen.tsx';

test('an over-age turn is offered with just open selected, a fresh one with continue', async () => {
  const home = store().session({ name: 'fresh', state: 'interrupted' }).session({ name: 'old', state: 'interrupted', age: '2d' });
  const app = await screen(home);
  app.press('enter');
  await app.toShow('▌ c  Continue');
  app.press('esc', 'down', 'enter');
  await app.toShow('▌ o  Just open');
});

test('the editor saves a prompt of several lines, which Enter then offers', async () => {
  const home = store().session({ name: 'mine' });
  const app = await screen(home);
  app.type('\x05\x15First this\\\rthen that\r');
  await app.toShow('Saved the prompt of mine');
  expect((await assessed(home)).notes.prompt).toBe('First this\nthen that');
  app.press('enter');
  await app.toShow(/Resume mine[\s\S]*First this/);
});

test('a built-in prompt can become the default', async () => {
  const home = store().session({ name: 'one', state: 'failed' }).session({ name: 'two', state: 'failed', age: '5m' });
  const app = await screen(home);
  app.press('ctrl+e', 'tab', '2', 'ctrl+s');
  await app.toShow('Saved the default prompt');
  app.press('down', 'enter');
  await app.toShow(/Resume two[\s\S]*default[\s\S]*real state/);
});

test('a stalled subagent is woken by its id', async () => {
  const home = store().session({ name: 'parent' });
  const agent = home.last.subagent('stalled', 'Profile the heap');
  const app = await screen(home);
  app.press('?', 'w');
  await app.toShow(new RegExp(`Continuing sends[\\s\\S]*${agent}[\\s\\S]*▌ c`));
});

test('a refused name keeps what was typed, and a good one renames', async () => {
  const home = store().session({ name: 'before' });
  const app = await screen(home);
  app.press('ctrl+r', 'ctrl+u', 'enter');
  await app.toShow(/Rename before[\s\S]*name/);
  app.type('after\r');
  await app.toShow('Renamed to after');
  expect(await titles(home)).toEqual(['after']);
});

test('the reader searches, and branches from the marked turn', async () => {
  const before = (t) => t.prompt('Plant the aspen').reply('Planted.');
  const home = store().session({ name: 'garden', before, prompt: 'Fell the birch' });
  const app = await screen(home);
  app.press('ctrl+o');
  await app.toShow('turn 2 of 2');
  app.type('/aspen\r');
  await app.toShow('turn 1 of 2');
  app.type('bsapling\rb');
  await app.toShow('Branched into sapling');
  expect([await titles(home, 'aspen'), await titles(home, 'birch')].map((found) => found.sort())).toEqual([
    ['garden', 'sapling'],
    ['garden'],
  ]);
});

test('a running session with no pane offers a branch', async () => {
  const home = store().session({ name: 'busy' });
  home.last.live();
  const app = await screen(home);
  app.press('enter');
  await app.toShow(/Branch busy\?[\s\S]*is running/);
});

test('marked sessions are purged on y alone, and come back with undo', async () => {
  const home = store().session({ name: 'one' }).session({ name: 'two', age: '2m' }).session({ name: 'kept', age: '3m' });
  const app = await screen(home);
  app.press('tab', 'tab', 'ctrl+x', 'enter', 'ctrl+x');
  await app.toShow('Purge 2 sessions?');
  expect(await titles(home)).toEqual(['one', 'two', 'kept']);
  app.press('y');
  await app.toShow('^_ undoes it');
  expect(await titles(home)).toEqual(['kept']);
  app.press('ctrl+_');
  await app.toShow('3 sessions');
});

test('the trash restores one session, and empties the rest', async () => {
  const home = store().session({ name: 'one' }).session({ name: 'two', age: '2m' });
  const app = await screen(home);
  app.press('?', 'M', 'ctrl+x', 'y', '?', 't', 'down', 'enter');
  await app.toShow('1 item');
  app.press('e', 'y');
  await app.toShow('The trash is empty');
  expect(await titles(home)).toHaveLength(1);
});

test('clean purges only what stays ticked', async () => {
  const home = store()
    .session({ title: 'larger', age: '20d', reply: 'x'.repeat(9000) })
    .session({ title: 'smaller', age: '21d' });
  const app = await screen(home);
  app.press('?', 'c', 'down', 'space');
  await app.toShow(/1 of 2 ticked[\s\S]*\[ \] larger/);
  app.press('enter', 'y');
  await app.toShow('^_ undoes it');
  expect(home.sessions.map(({ path }) => existsSync(path))).toEqual([true, false]);
});

test('one key keeps the named sessions that are about to be swept', async () => {
  const home = store().session({ name: 'precious', age: '27d' });
  const app = await screen(home);
  await app.toShow('will be swept within 7 days: ^K keeps it');
  app.press('ctrl+k');
  await app.toShow('precious pinned');
  expect(app.text()).not.toContain('will be swept');
});

test('one answer moves all the sessions of a missing folder', async () => {
  const home = store().session({ name: 'one', project: 'old' }).session({ name: 'two', project: 'old' });
  home.project('old').remove();
  const { path } = home.project('new');
  const app = await screen(home);
  app.type('?f2~/nowhere\r');
  await app.toShow('is not a folder');
  app.type('\x15~/src/new\r');
  await app.toShow('Move 2 sessions there');
  app.press('enter');
  await expect.poll(async () => (await catalogOf(home)).sessions.map(({ cwd }) => cwd)).toEqual([path, path]);
});

test('outside tmux, reopen shows the commands', async () => {
  const home = store().session({ name: 'lost', exited: false });
  home.last.dead();
  const app = await screen(home);
  app.press('?', 'l');
  await app.toShow(/Reopen 1 session[\s\S]*lost +\(app, \w{8}\)[\s\S]*reprise resume/);
});
