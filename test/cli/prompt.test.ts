import { expect, test } from 'vitest';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';

test('a prompt is saved, printed with its source, and cleared', async () => {
  const home = store().session({ name: 'job' });
  await reprise(home, 'prompt', '--default', 'For all');
  await reprise(home, 'prompt', 'job', 'Not this', '--dry-run');
  expect(await reprise(home, 'prompt', 'job')).toMatchObject({ stdout: 'For all', stderr: 'This is your default prompt.' });
  await reprise(home, 'prompt', 'job', '続き\nof it');
  expect((await reprise(home, 'prompt', 'job', '--json')).json).toMatchObject({ prompt: '続き\nof it', source: 'session' });
  await reprise(home, 'prompt', 'job', '--clear');
  await reprise(home, 'prompt', '--default', '--clear');
  expect((await reprise(home, 'prompt', 'job', '--json')).json.source).toBe('claude');
});

test("--edit starts from the current prompt in the user's editor, and a failed editor changes nothing", async () => {
  const home = store().session({ name: 'job' });
  await reprise(home, 'prompt', 'job', 'First');
  await reprise(home, 'prompt', 'job', '--edit', { env: { EDITOR: 'echo Second >>' } });
  expect((await reprise(home, 'prompt', 'job', '--edit', { env: { VISUAL: 'false', EDITOR: 'true' } })).exitCode).toBe(4);
  expect((await reprise(home, 'prompt', 'job')).stdout).toBe('First\nSecond');
});

test('--wake saves a prompt that names a stalled subagent', async () => {
  const home = store().session({ name: 'job' });
  const agentId = home.last.subagent('stalled', 'Read the logs');
  expect(await reprise(home, 'prompt', 'job', '--wake', 'other')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(agentId),
  });
  await reprise(home, 'prompt', 'job', '--wake', agentId);
  expect((await reprise(home, 'prompt', 'job')).stdout).toContain(`agent id ${agentId}`);
});

test.each([[[]], [['job', '']], [['job', 'text', '--clear']], [['--default', 'job', 'text']], [['job', 'x'.repeat(100_001)]]])(
  'bad usage %# is refused',
  async (args) => {
    expect((await reprise(store().session({ name: 'job' }), 'prompt', ...args)).exitCode).toBe(2);
  },
);
