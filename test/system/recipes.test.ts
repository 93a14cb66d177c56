import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { REPRISE, reprise, run } from '../support/run.ts';
import { store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

const PAGE = readFileSync(join(import.meta.dirname, '../../docs/scripting.md'), 'utf8');

/** The first code block under a heading. */
const recipe = (heading) => PAGE.split(`### ${heading}`)[1].split(/```\w*\n/)[1];
const machine = (...tools) =>
  store()
    .tools(...tools)
    .program('reprise', [process.execPath, REPRISE]);

test('fzf picks a session, previews it and resumes it', async () => {
  const home = machine('fzf', 'cut').session({ name: 'other' }).session({ name: 'wanted', age: '2h', reply: 'Previewed reply' });
  const app = await terminal(home, ['sh', '-c', recipe('Pick with fzf')], { columns: 160 });
  await app.toShow(home.sessions[0].id);
  await app.press('up');
  await app.toShow('Previewed reply');
  await app.press('enter');
  await app.toShow('stand-in for Claude Code');
  expect(home.launches()[0].argv).toContain(home.last.id);
});

test('jq lists what is paused', async () => {
  const home = machine('jq').session().session({ name: 'deploy', state: 'deferred' });
  expect((await run(home, ['sh', '-c', recipe('List what is paused')])).stdout).toBe(`${home.last.id}\tBash\tdeploy`);
});

test('a tmux popup opens the browser', async () => {
  const home = machine('tmux').session({ name: 'in-a-popup' });
  const tmux = ['tmux', '-S', join(home.root, 'socket'), '-f', home.write('tmux.conf', recipe('Open in a tmux popup'))];
  const app = await terminal(home, [...tmux, 'new-session', 'sh'], { columns: 120, rows: 30, env: { SHELL: '/bin/sh' } });
  onTestFinished(async () => void (await run(home, [...tmux, 'kill-server'])));
  await app.toShow('[0]');
  app.write('\x02R');
  await app.toShow('in-a-popup');
});

test("the cron line pins and cleans, in cron's bare environment", async () => {
  const home = machine('jq', 'xargs')
    .session({ title: 'fresh' })
    .session({ title: 'old', age: '22d' })
    .session({ name: 'kept', age: '25d' });
  const command = recipe('Tidy up from cron').split(' ').slice(5).join(' ');
  // Cron would take a percent sign for a line break.
  expect(command).not.toContain('%');
  for (const _ of ['today', 'tomorrow']) {
    expect((await run(home, ['sh', '-c', command], { env: { TERM: undefined, LANG: undefined } })).exitCode).toBe(0);
  }
  expect((await reprise(home, 'list', '--json')).json).toMatchObject([
    { title: 'fresh' },
    { flags: expect.arrayContaining(['pinned']) },
  ]);
});
