import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { REPRISE, run } from '../support/run.ts';
import { store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

test("inside tmux, ^Y fills tmux's buffer and reaches the terminal's clipboard", async () => {
  const home = store().session({ name: 'mine' }).tools('tmux');
  const tmux = ['tmux', '-S', join(home.tmp, 'tmux'), '-f', '/dev/null'];
  const app = terminal(home, [...tmux, 'new-session', process.execPath, REPRISE]);
  onTestFinished(async () => void (await run(home, [...tmux, 'kill-server'])));
  await app.toShow('1 session');
  await app.press('ctrl+y');
  await app.toShow('Copied');
  const command = `reprise resume ${home.last.id}`;
  expect((await run(home, [...tmux, 'show-buffer'])).stdout).toBe(command);
  await app.until(() => app.output.includes(btoa(command)));
});
