import { expect, test } from 'vitest';
import type { SessionFile } from '../../src/demo/session-file.ts';
import { store } from '../support/store.ts';
import { launch } from '../support/terminal.ts';

const runs = (session: SessionFile) => session.rows().filter(({ type }) => type === 'call-started').length;

test('an approval runs the call once in the background, and the card moves on', async () => {
  const home = store().session({ name: 'first', state: 'deferred' }).session({ name: 'second', state: 'deferred', age: '5m' });
  const app = await launch(home.script({ hang: 'model' }));
  await app.press('enter');
  await app.toShow('1 of 2 · first');
  await app.type('aOnly staging\r');
  await app.toShow('─ second ─');
  await app.press('esc');
  await app.toShow(/running +first/);
  home.script({});
  await app.toShow('first: Approved');
  await app.toShow(/^ +first/m);
  expect(home.sessions.map(runs)).toEqual([1, 0]);
  expect(home.named('first').text()).toContain('Only staging');
});

test('keys typed before a card was seen decide nothing', async () => {
  const home = store().session({ name: 'deploy', state: 'deferred' });
  const app = await launch(home);
  await app.type('\ra\r');
  await app.toShow('a approve');
  await app.press('ctrl+c');
  await app.exited();
  expect(home.launches()).toEqual([]);
});

test('keys meant for Claude Code do not continue an unfinished turn', async () => {
  const home = store().session({ state: 'interrupted' });
  const app = await launch(home);
  await app.type('\rcheck\r');
  await app.toShow('Just open');
  await app.press('ctrl+c');
  expect([await app.exited(), home.launches()]).toEqual([130, []]);
});

test('a card spells out what could hide in a command, at 60×15 too', async () => {
  const app = await launch(store().session({ state: 'deferred', input: { command: 'ls\x1b[8m; rm x\u202e' } }), {
    columns: 60,
    rows: 15,
  });
  await app.press('enter');
  await app.toShow('$ ls\\x1b[8m; rm x\\u{202e}');
});

test('the gate can be overridden only after it has deferred an approval', async () => {
  const home = store().session({ name: 'dns', state: 'deferred', gate: 'defers' });
  const app = await launch(home);
  await app.press('enter');
  await app.toShow('a approve');
  expect(app.screen()).not.toContain('override');
  await app.type('a\r');
  await app.toShow(/dns: .*again/);
  await app.press('enter');
  await app.toShow('o override the gate');
  await app.type('o\r');
  await expect.poll(() => runs(home.last)).toBe(1);
  await app.toShow('dns: Approved');
});

test('questions are answered by choice, by ticks and in free text', async () => {
  const options = [{ label: 'Red' }, { label: 'Green' }];
  const questions = [
    { question: 'Which colours?', options, multiSelect: true },
    { question: 'Which name?', options },
  ];
  const home = store().session({ name: 'ask', state: 'deferred', tool: 'AskUserQuestion', input: { questions } });
  const app = await launch(home);
  await app.press('enter');
  await app.toShow('a answer');
  await app.type('a12\r3Indigo\r\r');
  await app.toShow('ask: Answered');
  expect(home.last.text()).toMatch(/Red, Green.*Indigo/);
});

test('marked calls are rejected together, and none runs', async () => {
  const home = store().session({ state: 'deferred' }).session({ state: 'unavailable' });
  const app = await launch(home);
  await app.type('\t\t?jNot today\r');
  await expect.poll(() => home.sessions.map((session) => session.text().includes('Not today'))).toEqual([true, true]);
  await app.notToShow(/need|running/);
  expect(home.sessions.map(runs)).toEqual([0, 0]);
});

test('an unavailable call is retried with an MCP configuration', async () => {
  const home = store().session({ name: 'ticket', state: 'unavailable' });
  home.write('jira.json', { mcpServers: { jira: { command: 'true' } } });
  const app = await launch(home);
  await app.press('enter');
  await app.toShow('m retry with --mcp-config');
  await app.type('m~/jira.json\r\r');
  await app.toShow('ticket: Approved');
  expect(runs(home.last)).toBe(1);
});

test('keys that arrive in one burst with Enter go to Claude Code', async () => {
  const app = await launch(store().session({ name: 'auth' }).session({ name: 'other' }));
  app.write('auth\rhello there\r');
  await app.toShow('The stand-in heard: hello there');
});
