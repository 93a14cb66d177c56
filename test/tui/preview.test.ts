import { expect, test } from 'vitest';
import { decisionPrompt } from '../../src/session/decision.ts';
import type { PendingCall } from '../../src/session/facts.ts';
import { store } from '../support/store.ts';
import { screen } from './screen.tsx';

test('a running session names its process once, and promises no restoring', async () => {
  const home = store().session({ name: 'busy', exited: false });
  home.last.live();
  const app = await screen(home);
  await app.toShow('offers to branch it');
  expect(app.text().match(/pid \d+/g)).toHaveLength(1);
  expect(app.text()).not.toContain('keeps');
});

test('a title or a call that is cut short says so', async () => {
  const call = { tool: 'Bash', input: { command: 'echo hello; '.repeat(40) } };
  const app = await screen(store().session({ name: 'a long name '.repeat(12), state: 'deferred', ...call }));
  await app.toShow(/│ [a-z ]+…\n.*│ ~/);
  await app.toShow(/│ [a-z; ]*hello[a-z; ]*…\n.*│ Enter shows/);
});

test('the words of a decision are not put in the mouth of the user', async () => {
  const prompt = decisionPrompt('approve', { tool: 'Bash' } as PendingCall, null, false);
  const app = await screen(store().session({ name: 'settled', prompt }));
  await app.toShow('│ reprise The user approved');
});

test('a settings file that Claude Code would ignore is named', async () => {
  const home = store().session({ name: 'mine' });
  home.settings('{ "env": ');
  const app = await screen(home);
  await app.toShow('Cannot use ~/.claude/settings.json: see reprise doctor');
});

test('the question before continuing says that the turn is over-age', async () => {
  const app = await screen(store().session({ name: 'old', state: 'interrupted', age: '3h' }));
  app.press('enter');
  await app.toShow(/│ It is over-age: the turn stopped 3 hours ago[\s\S]*Just open/);
  await app.toShow(/Resume old.*\n.*Interrupted.*\n.*│ It is over-age/);
});
