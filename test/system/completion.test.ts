import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { REPRISE, reprise } from '../support/run.ts';
import { store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

const SHELLS = {
  bash: { start: ['bash', '--norc'], setup: 'eval "$(reprise completion bash)"' },
  zsh: { start: ['zsh', '-f'], setup: 'autoload -U compinit; compinit -u -D; eval "$(reprise completion zsh)"' },
  fish: { start: ['fish', '--no-config'], setup: 'reprise completion fish | source' },
};

async function shellWith(home, shell) {
  home.tools(shell, 'uname', 'mktemp', 'dirname', 'id').program('reprise', [process.execPath, REPRISE]);
  const pty = await terminal(home, SHELLS[shell].start, { columns: 200 });
  pty.write(`${SHELLS[shell].setup}; echo set-"up"\r`);
  await pty.toShow('set-up');
  return pty;
}

describe.each(Object.keys(SHELLS))('%s', (shell) => {
  test.each([
    ['reprise sho\tauth-r\t--js\t', 'auth-refactor'],
    ['reprise show --json fix\t', "fix: it's $(touch owned) `touch owned` *"],
    ['reprise show --json 請求\t', '請求書 の端数'],
    ['reprise show --json two\\ w\t', 'two words'],
    ['reprise list --json is:defe\t', 'paused'],
  ])('%j finds %s', async (keys, name) => {
    const home = store().session({ name: 'other' }).session({ name: 'two others' });
    home.session({ name, state: name === 'paused' ? 'deferred' : 'idle' });
    const pty = await shellWith(home, shell);
    pty.write(`${keys} | cat\r`);
    await pty.toShow(`"id":"${home.last.id}"`);
    expect(existsSync(join(home.home, 'owned'))).toBe(false);
  });
});

test('a name that is not plain text is offered by its id', async () => {
  const home = store().session({ name: '\x1b]0;owned\x07evil' });
  expect((await reprise(home, '--complete', 'resume', '')).stdout).toBe(`${home.last.id}\tevil`);
});

test('approve is offered only the sessions with a pending call', async () => {
  const home = store().session({ name: 'plain' }).session({ name: 'paused', state: 'deferred' });
  expect((await reprise(home, '--complete', 'approve', 'p')).stdout).toBe('paused\tapp, deferred');
});
