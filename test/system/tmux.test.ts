import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { planJump, runJump } from '../../src/actions/jump.ts';
import { processStart } from '../../src/claude/liveness.ts';
import type { Session } from '../../src/session/session.ts';
import { catalogOf } from '../support/catalog.ts';
import { REPRISE, reprise, run } from '../support/run.ts';
import { type Store, store } from '../support/store.ts';
import { launch } from '../support/terminal.ts';

/** A tmux server of the test's own, with one window. */
async function server(home: Store, socket = join(home.tmp, 'tmux')) {
  home.tools('tmux');
  const tmux = async (...args: string[]) => (await run(home, ['tmux', '-S', socket, '-f', '/dev/null', ...args])).stdout;
  await tmux('new-session', '-d', '-s', 'work', '-n', 'first', 'sh');
  onTestFinished(async () => {
    const pids = (await tmux('list-panes', '-a', '-F', '#{pane_pid}')).split('\n').filter(Boolean).map(Number);
    await tmux('kill-server');
    // They write to the store as they end.
    await vi.waitUntil(() => !pids.some((pid) => processStart(pid)), { timeout: 20_000 });
  });
  return { tmux, env: { TMUX: `${socket},0,0` } };
}

test('reopen gives each lost session a window, in its own folder, and no title runs as a command', async () => {
  const home = store();
  const marker = join(home.tmp, 'x');
  home.session({ name: 'lost', project: 'api', exited: false, age: '1h' });
  home.session({ name: '-#(touch $TMPDIR/x);', exited: false }).session({ name: 'closed' });
  for (const session of home.sessions.slice(0, 2)) session.dead();
  const { tmux, env } = await server(home);
  expect((await reprise(home, 'reopen', '--dry-run', '--json', { env })).json.opened).toBe(false);
  expect((await reprise(home, 'reopen', { env })).exitCode).toBe(0);
  const folders = () => home.launches().map(({ cwd }) => cwd);
  await expect.poll(() => folders().sort()).toEqual([home.named('lost').cwd, home.last.cwd]);
  expect((await tmux('list-windows', '-F', '#{window_name}')).split('\n')).toEqual(['first', 'lost', '-(touch $TMPDIR/x);']);
  await expect.poll(async () => (await reprise(home, 'list', '--json', 'is:running')).json).toHaveLength(2);
  expect([(await reprise(home, 'reopen', { env })).stderr, existsSync(marker)]).toEqual([
    'There is no session to reopen.',
    false,
  ]);
});

test('a jump selects the pane that holds the session, and not a namesake on another server', async () => {
  const home = store().session({});
  const { tmux, env } = await server(home);
  const [pid, pane] = (await tmux('new-window', '-d', '-n', 'second', '-P', '-F', '#{pane_pid} #{pane_id}', 'sh')).split(' ');
  const jump = async (place: string) => {
    home.write(
      join(home.claudeDir, `sessions/${pid}.json`),
      JSON.stringify({ pid: Number(pid), sessionId: home.last.id, tmux: place }),
    );
    const catalog = await catalogOf(home, { env });
    await runJump(catalog, await planJump(catalog, catalog.sessions[0] as Session));
    return tmux('display-message', '-p', '-t', 'work', '#{window_name}');
  };
  await expect(jump('work:@0.%0')).rejects.toThrow('reprise branch');
  expect(await jump(`work:@1.${pane}`)).toBe('second');
});

test('from outside tmux, Enter attaches to the pane, and the end of the server is no failure', async () => {
  const home = store().session({ name: 'inside' });
  const folder = join(home.tmp, `tmux-${process.getuid?.()}`);
  mkdirSync(folder, { mode: 0o700 });
  const { tmux } = await server(home, join(folder, 'default'));
  const [pid, pane] = (await tmux('new-window', '-P', '-F', '#{pane_pid} #{pane_id}', 'echo here; cat')).split(' ');
  const record = { pid: Number(pid), sessionId: home.last.id, tmux: `work:@1.${pane}` };
  home.write(join(home.claudeDir, `sessions/${pid}.json`), JSON.stringify(record));
  const app = await launch(home, { env: { TMUX_TMPDIR: home.tmp }, columns: 80 });
  await app.toShow('Enter jumps to a pane of the tmux session "work".');
  await app.press('enter');
  await app.toShow(/here[\s\S]*\[work\]/);
  await tmux('kill-server');
  await app.until(() => app.exitCode !== undefined);
  expect([app.exitCode, app.screen()]).toEqual([0, '[server exited]']);
});

test('a browser that was resized leaves nothing on the screen', async () => {
  const home = store();
  for (let count = 0; count < 30; count++) home.session({ name: 'mine' });
  const { tmux } = await server(home);
  const screen = () => tmux('capture-pane', '-p', '-S', '-', '-t', 'work');
  await tmux('new-window', 'sh', '-c', '"$@"; echo ended; cat', 'sh', process.execPath, REPRISE);
  await expect.poll(screen).toContain('Enter opens it');
  await tmux('resize-window', '-x', '100', '-y', '30');
  await expect.poll(screen).toContain('│ Enter opens it');
  await tmux('send-keys', 'C-c');
  await expect.poll(async () => (await screen()).trim()).toBe('ended');
});
