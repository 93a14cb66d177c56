import { expect, test } from 'vitest';
import { store } from '../support/store.ts';
import { screen } from './screen.tsx';

test('a row says its state, and the preview what it waits for', async () => {
  const app = await screen(store().session({ name: 'ship-it', state: 'deferred' }).session({ name: 'calm', age: '2h' }));
  await app.toShow(/2 sessions · 1 needs you/);
  await app.toShow(/▌ +deferred +ship-it/);
  await app.toShow('Bash: npm run deploy');
  await app.toShow('enter decide');
});

test('a word in the conversation shows its snippet, highlighted', async () => {
  const app = await screen(store().session({ name: 'queue', reply: 'Verify the 署名 first.' }).session({ name: 'other' }));
  app.type('署名');
  await app.toShow(/queue.*\n▌ +.*Verify the 署名 first/);
  expect(app.painted()).toContain('\x1b[36m署名');
  expect(app.text()).not.toContain('other');
});

test('finished headless runs are counted, and any query finds them', async () => {
  const app = await screen(store().session({ name: 'nightly', headless: true }).session({ name: 'mine' }));
  await app.toShow('1 headless hidden');
  expect(app.text()).not.toContain('nightly');
  app.type('night');
  await app.toShow(/▌ +nightly/);
});

test('a mistyped filter is an error, not a wider match', async () => {
  const app = await screen(store().session({ name: 'mine' }), { query: 'is:defered' });
  await app.toShow('is:defered is not a state or a flag');
  expect(app.text()).not.toContain('mine');
});

test('no match suggests the command that was meant', async () => {
  const app = await screen(store().session({ name: 'mine' }), { query: 'docter' });
  await app.toShow('Did you mean: reprise doctor');
});

test('scope, attention, sorting and grouping narrow and order the list', async () => {
  const home = store()
    .session({ name: 'small', project: 'api' })
    .session({ name: 'large', project: 'web', age: '1h', state: 'failed', prompt: 'x'.repeat(9000) });
  const app = await screen(home, { cwd: home.named('small').cwd });
  app.press('ctrl+a');
  await app.toShow('repository api · 1 session');
  app.press('ctrl+a', 'ctrl+a', 'ctrl+t');
  await app.toShow(/attention only · 1 match[\s\S]*▌ +failed +large/);
  app.press('ctrl+t', '?', 's', '?', 'g');
  await app.toShow(/web {2}1 session.*\n.*large.* kB[\s\S]*api {2}1 session.*\n.*small/);
});

test('the list follows the disk', async () => {
  const home = store().session({ name: 'first', age: '1h' });
  const app = await screen(home);
  home.session({ name: 'arrival' });
  await app.toShow(/ {3}arrival.*\n▌ +first/);
});

test('escape sequences in a transcript never reach the screen', async () => {
  const evil = 'a\x1b]0;title\x07\x1b[41mb\u202ec';
  const app = await screen(store().session({ name: evil, prompt: evil, gitBranch: evil }));
  await app.toShow(/you +abc/);
  for (const part of ['\x1b]', '\x1b[41m', '\u202e']) expect(app.painted()).not.toContain(part);
});

test('^Y asks the terminal to copy the command', async () => {
  const home = store().session({ name: 'mine' });
  const app = await screen(home, { env: { SSH_CONNECTION: 'remote' } });
  app.press('ctrl+y');
  await app.toShow(`copy: reprise resume ${home.last.id}`);
  expect(app.written).toEqual([`\x1b]52;c;${btoa(`reprise resume ${home.last.id}`)}\x07`]);
});

test('a screen reader gets words instead of drawing', async () => {
  const app = await screen(store().session({ name: 'mine', state: 'failed' }), { env: { INK_SCREEN_READER: 'true' } });
  await app.toShow('selected: failed, mine, app, main, 1m');
  expect(app.text()).not.toMatch(/[▌─│]/);
});
