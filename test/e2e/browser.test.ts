import { expect, test } from 'vitest';
import type { Pty } from '../support/pty.ts';
import { REPRISE } from '../support/run.ts';
import { store } from '../support/store.ts';
import { launch, terminal } from '../support/terminal.ts';

const twoSessions = () => store().session({ name: 'newest' }).session({ name: 'auth-refactor', project: 'api', age: '2d' });

function expectRestored({ alternateScreen, cursor, terminal: { modes } }: Pty) {
  expect([alternateScreen, cursor.visible, modes.bracketedPasteMode, modes.wraparoundMode]).toEqual([false, true, false, true]);
}

test.each([
  [60, 15],
  [80, 24],
  [200, 50],
])('at %i×%i, a name and Enter open the session in its folder, and pass on the exit code', async (columns, rows) => {
  const home = twoSessions();
  const app = await launch(home, { columns, rows });
  await app.type('auth');
  await app.toShow('1 match');
  await app.toShow('~/src/api');
  expect(app.lines()[rows - 1]).toMatch(/enter resume.*all actions/);
  await app.press('enter');
  await app.toShow('stand-in for Claude Code');
  expectRestored(app);
  await app.type('exit 7\r');
  expect(await app.exited()).toBe(7);
  expect(home.launches()).toMatchObject([{ cwd: home.last.cwd }]);
});

test('keys typed during start-up are kept, and Enter waits for their rows', async () => {
  const home = twoSessions();
  const app = terminal(home, [process.execPath, REPRISE]);
  app.write('auth\r');
  await app.toShow(/Session +\S+/);
  expect(app.screen()).toContain(home.last.id);
});

test('keys typed while Claude Code starts reach it', async () => {
  const app = await launch(twoSessions());
  await app.toShow('2 sessions');
  app.write('\r');
  await app.until(() => !app.alternateScreen);
  app.write('hello\r');
  await app.toShow('The stand-in heard: hello');
});

test('the screen is never cleared between the first frame and Ink', async () => {
  const app = await launch(twoSessions(), { env: { CI: 'true' } });
  await app.type('new');
  await app.toShow('1 match');
  const afterFirstFrame = app.output.slice(app.output.indexOf('reprise'));
  for (const clear of ['\x1b[J', '\x1b[2J', '\x1b[?1049']) expect(afterFirstFrame).not.toContain(clear);
});

test('the real cursor stands in each field, after wide characters and a paste', async () => {
  const app = await launch(twoSessions());
  await app.toShow('2 sessions');
  await app.paste('日本\n語');
  await app.toShow('> 日本 語');
  await app.press('left');
  await app.until(() => app.cursor.visible && app.cursor.x === 8 && app.cursor.y === 1);
  await app.type('\x15\x12\x15名');
  await app.toShow('> 名');
  const { x, y } = app.cursor;
  expect(
    app.terminal.buffer.active
      .getLine(y)
      ?.getCell(x - 2)
      ?.getChars(),
  ).toBe('名');
});

test('a resize moves the preview, and leaves nothing behind', async () => {
  const app = await launch(twoSessions(), { columns: 140, rows: 40 });
  await app.toShow('│ ~/src/app');
  app.resize(60, 15);
  await app.until(() => !app.screen().includes('│') && /all actions/.test(app.lines()[14] ?? ''));
  app.resize(120, 30);
  await app.until(() => app.screen().includes('│ ~/src/app') && /all actions/.test(app.lines()[29] ?? ''));
  expect(app.screen().match(/all actions|all projects/g)).toEqual(['all projects', 'all actions']);
});

test('NO_COLOR leaves no colour', async () => {
  const app = await launch(store().session({ state: 'failed' }), { env: { NO_COLOR: '1' } });
  await app.toShow('1 needs you');
  expect(app.output.split('\x1b').filter((part) => /^\[3\dm/.test(part))).toEqual([]);
});

test.each([
  ['Esc', (app: Pty) => app.press('esc'), 0],
  ['Ctrl+C', (app: Pty) => app.press('ctrl+c'), 130],
  ['SIGTERM', (app: Pty) => app.signal('SIGTERM'), 143],
  ['SIGHUP', (app: Pty) => app.signal('SIGHUP'), 129],
])('%s restores the terminal', async (_, end, code) => {
  const app = await launch(twoSessions());
  await app.toShow('2 sessions');
  await end(app);
  expect(await app.exited()).toBe(code);
  expectRestored(app);
  expect(app.screen()).toBe('');
});

test('a crash restores the terminal, and prints no stack trace', async () => {
  const home = twoSessions();
  const bomb = home.write('bomb.cjs', "process.on('SIGWINCH', () => { throw new Error('Something broke.'); });");
  const app = await launch(home, { env: { NODE_OPTIONS: `--require ${bomb}` } });
  await app.toShow('2 sessions');
  app.signal('SIGWINCH');
  expect(await app.exited()).toBe(4);
  expectRestored(app);
  expect(app.screen()).toBe('Something broke.');
});

test('Ctrl+Z returns to the shell, and fg to the same screen', async () => {
  const app = terminal(twoSessions(), ['bash', '--norc', '-i']);
  await app.type(`node '${REPRISE}' auth\r`);
  await app.toShow('1 match');
  await app.press('ctrl+z');
  await app.toShow('Stopped');
  expect([app.alternateScreen, app.cursor.visible]).toEqual([false, true]);
  await app.type('fg\r');
  await app.toShow('1 match');
  await app.type('-ref');
  await app.toShow('> auth-ref');
  await app.press('ctrl+c');
  await app.until(() => !app.alternateScreen);
});

test("^G lends the terminal to the user's editor", async () => {
  const home = twoSessions().program('vi', ['sh', '-c', 'printf "Say: "; read line; printf %s "$line" > "$1"', 'vi']);
  const app = await launch(home);
  await app.press('ctrl+e', 'ctrl+g');
  await app.toShow('Say:');
  await app.type('From outside\r');
  await app.toShow('> From outside');
  await app.press('enter');
  await app.toShow('Saved the prompt');
});

test('without Claude Code, Enter says so', async () => {
  const app = await launch(twoSessions().config({ claudeCommand: 'no-such-claude' }));
  await app.press('enter');
  await app.toShow('no-such-claude');
});

test('with no sessions, Enter opens the demo', async () => {
  const app = await launch(store());
  await app.toShow('enter tries reprise on a demo store');
  await app.press('enter');
  await app.toShow('need you');
  await app.press('esc');
  expect(await app.exited()).toBe(0);
  expectRestored(app);
});
