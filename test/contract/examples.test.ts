import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { DAY, lab } from './support/lab.ts';
import { bashCall, countedCall } from './support/tools.ts';
import { isBefore } from './support/version.ts';

function example(name: string) {
  return fileURLToPath(new URL(`../../docs/examples/${name}`, import.meta.url));
}

test.skipIf(isBefore('2.1.260'))(
  'the example hook defers, and the example script approves only a command that it knows',
  async () => {
    const machine = await lab();
    const cwd = machine.project('gated');
    const command = quote(['node', example('approval-hook.mjs')]);
    machine.settings({ cwd }, { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] } });
    machine.model.script({ calls: [countedCall] }, { calls: [bashCall('echo unknown >> runs.log')] });
    await machine.claude(['-p', 'Run the job'], { cwd });
    expect(await machine.list()).toMatchObject([{ state: 'deferred', pending: { reason: "Bash needs a person's approval" } }]);

    for (const _ of ['approves the first', 'leaves the second'])
      expect((await machine.run('node', [example('approve-known.mjs'), 'echo run >> runs.log'])).exitCode).toBe(0);
    expect(readFileSync(`${cwd}/runs.log`, 'utf8')).toBe('run\n');
    expect(await machine.list()).toMatchObject([
      { state: 'deferred', pending: { input: { command: 'echo unknown >> runs.log' } } },
    ]);
  },
);

test('the example watchdog retries a killed run until it finishes, and leaves an old one alone', async () => {
  const machine = await lab();
  machine.age(await machine.record('killed-waiting', { name: 'old' }), DAY);
  const { id } = await machine.record('killed-waiting', { name: 'fresh' });
  machine.model.script({ error: 500 });
  const lines = [];
  for await (const line of machine.run('node', [example('watchdog.mjs'), '0.1']).readable()) {
    lines.push(String(line).trim());
    if (lines.length === 2) break;
  }
  expect(lines).toEqual([`${id} 4`, `${id} 0`]);
  expect((await machine.list()).map(({ name, state }) => [name, state])).toEqual([
    ['fresh', 'idle'],
    ['old', 'interrupted'],
  ]);
});
