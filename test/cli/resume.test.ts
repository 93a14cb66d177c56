import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/demo/files.ts';
import { REPRISE, reprise } from '../support/run.ts';
import { type Store, store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

const TURN = 'CLAUDE_CODE_RESUME_INTERRUPTED_TURN';
const MAX_AGE = `${TURN}_MAX_AGE_MS`;
const PROMPT = 'CLAUDE_CODE_RESUME_PROMPT';

async function planned(home: Store, ...args: string[]) {
  return (await reprise(home, 'resume', home.last.id, '--dry-run', '--json', ...args)).json;
}

function refusal(text: string) {
  return { exitCode: 2, stderr: expect.stringContaining(text) };
}

describe('opening', () => {
  test('runs Claude Code in the folder of the session, and passes on its exit code', async () => {
    const home = store().session({ name: 'auth', project: 'api' });
    expect((await reprise(home, 'resume', 'auth', { input: 'exit 7\n' })).exitCode).toBe(7);
    expect(home.launches()).toMatchObject([{ argv: ['--resume', home.last.id], cwd: home.last.cwd }]);
  });

  test('a dry run starts nothing and stores nothing', async () => {
    const home = store().session({});
    const { id, cwd } = home.last;
    expect(await planned(home)).toMatchObject({ cwd, argv: ['claude', '--resume', id], env: {}, warnings: [] });
    await planned(home, '--in', home.tmp, '--', '--add-dir', home.tmp);
    expect([(await planned(home)).cwd, (await planned(home)).argv.length, home.launches()]).toEqual([cwd, 3, []]);
  });

  test('with no session takes the newest here that is not headless', async () => {
    const home = store().session({ name: 'mine', age: '2h' }).session({ headless: true }).session({ project: 'other' });
    const { id, cwd } = home.named('mine');
    expect((await reprise(home, 'resume', '--dry-run', '--json', { cwd })).json.argv).toContain(id);
    expect((await reprise(home, 'resume', { cwd: home.tmp })).exitCode).toBe(1);
  });

  test('a repeated name is guessed for opening, never for continuing', async () => {
    const home = store().session({ name: 'twin', age: '2h' }).session({ name: 'twin' });
    expect((await reprise(home, 'resume', 'twin', '--dry-run', '--json')).json.argv).toContain(home.last.id);
    expect(await reprise(home, 'resume', 'twin', '--prompt', 'Go')).toMatchObject(refusal('any of 2'));
  });

  test('refuses what is running, deferred or misnamed, with the way out', async () => {
    const home = store();
    const running = home.add({});
    running.live({});
    expect(await reprise(home, 'resume', running.id)).toMatchObject(refusal(`pid ${running.pid}`));
    expect(await reprise(home, 'resume', home.add({ state: 'deferred' }).id, '--continue')).toMatchObject(
      refusal('reprise approve'),
    );
    const copy = home.write(running.path.replace('.jsonl', '.orphaned-1.jsonl'), running.text());
    expect(await reprise(home, 'resume', copy)).toMatchObject(refusal('reprise branch'));
    expect(home.launches()).toEqual([]);
  });

  test('a missing folder needs --in, which is remembered', async () => {
    const home = store().session({});
    rmSync(home.last.cwd, { recursive: true });
    expect(await reprise(home, 'resume', home.last.id)).toMatchObject(refusal('--in DIR'));
    expect(await reprise(home, 'resume', home.last.id, '--in', 'nowhere')).toMatchObject(refusal('is not a folder'));
    const old = { env: { STAND_IN_VERSION: '2.1.170' } };
    expect(await reprise(home, 'resume', home.last.id, '--in', home.tmp, old)).toMatchObject(refusal('needs 2.1.223'));
    await reprise(home, 'resume', home.last.id, '--in', home.tmp);
    await reprise(home, 'resume', home.last.id);
    expect(home.launches().map(({ cwd }) => cwd)).toEqual([home.tmp, home.tmp]);
  });

  test('says so if Claude Code is not installed, and never takes one from the project', async () => {
    const home = store().session({});
    rmSync(join(home.bin, 'claude'));
    home.write(join(home.last.cwd, 'claude'), '#!/bin/sh\nexit 0', 0o700);
    const { exitCode, stderr } = await reprise(home, 'resume', home.last.id, { env: { PATH: `${home.bin}:.` } });
    expect([exitCode, stderr]).toEqual([4, expect.stringContaining('npm install -g')]);
  });

  test('never continues a turn, whatever the settings say', async () => {
    const home = store().session({ state: 'interrupted' });
    home.settings({ env: { [TURN]: '1' } });
    expect((await reprise(home, 'resume', home.last.id)).stdout).not.toContain('Continuing');
    home.managedSettings({ env: { [TURN]: '1' } });
    expect(await reprise(home, 'resume', home.last.id)).toMatchObject({
      exitCode: 0,
      stdout: expect.not.stringContaining('Continuing'),
    });
    home.managedSettings({ env: { [TURN]: '1', [MAX_AGE]: '1e15' } });
    expect(await reprise(home, 'resume', home.last.id)).toMatchObject(refusal('managed-settings.json'));
  });

  test('lets go of the session once Claude Code holds it, and ends with it on SIGTERM', async () => {
    const home = store().session({});
    const app = terminal(home, [process.execPath, REPRISE, 'resume', home.last.id]);
    await app.toShow('stand-in');
    await expect.poll(() => readdirSync(join(home.home, '.local/share/reprise/default/locks'))).toEqual([]);
    app.signal('SIGTERM');
    expect(await app.exited()).toBe(143);
    expect((await reprise(home, 'list', '--json')).json[0].state).toBe('idle');
  });
});

describe('continuing', () => {
  test('takes the given prompt, else the session’s, the default, the variable, and Claude Code’s own', async () => {
    const home = store().session({ state: 'interrupted' });
    const sent = async (...args: string[]) => (await planned(home, '--continue', ...args)).env[PROMPT];
    expect(await sent()).toBe('Continue from where you left off.');
    home.settings({ env: { [PROMPT]: 'variable' } });
    expect(await sent()).toBe('variable');
    await reprise(home, 'prompt', '--default', 'default');
    expect(await sent()).toBe('default');
    await reprise(home, 'prompt', home.last.id, 'session');
    expect([await sent(), await sent('--prompt', 'given')]).toEqual(['session', 'given']);
  });

  test('a finished turn needs a prompt, and a saved one is spent once sent', async () => {
    const home = store().session({});
    await reprise(home, 'prompt', '--default', 'Not for finished turns');
    await reprise(home, 'prompt', home.last.id, '--', '-n "$(x)"');
    await reprise(home, 'resume', home.last.id);
    expect((await reprise(home, 'resume', home.last.id, '--continue')).stdout).toContain('heard: -n "$(x)"');
    expect(await reprise(home, 'resume', home.last.id, '--continue')).toMatchObject(refusal('no saved prompt'));
  });

  test('an over-age turn needs a fresh instruction, not a saved one', async () => {
    const home = store().session({ state: 'interrupted', age: '2h' });
    await reprise(home, 'prompt', home.last.id, 'From yesterday');
    expect(await reprise(home, 'resume', home.last.id, '--headless')).toMatchObject(refusal("1 hour (reprise's maxAge)"));
    expect(await reprise(home, 'resume', home.last.id, '--prompt', ' ')).toMatchObject(refusal('blank'));
    expect((await reprise(home, 'resume', home.last.id, '--headless', '--prompt', 'Fresh')).exitCode).toBe(0);
  });

  test('a prompt that managed settings would replace is sent as a message', async () => {
    const home = store().session({ state: 'failed' });
    home.managedSettings({ env: { [PROMPT]: 'Policy' } });
    await reprise(home, 'resume', home.last.id, '--headless', '--prompt', 'My words');
    expect(home.last.text()).toContain('My words');
    expect(home.last.text()).not.toContain('Policy');
  });

  test('a turn that Claude Code declines to continue gets the prompt as a message', async () => {
    const home = store().session({ state: 'interrupted' });
    home.program('wary', ['sh', '-c', 'exec claude "$@" --settings {}', 'wary']);
    home.config({ claudeCommand: 'wary' }).settings({ env: { [TURN]: '0' } });
    expect((await reprise(home, 'resume', home.last.id, '--headless', '--prompt', 'My words')).exitCode).toBe(0);
    expect(home.last.rows().filter((row) => row.type === 'user' && JSON.stringify(row).includes('My words'))).toHaveLength(1);
    expect(home.launches()).toHaveLength(2);
  });

  test.each([
    [{ reply: 'All done' }, 0, { outcome: 'completed', result: 'All done', pending: null }],
    [{ error: 'API Error: 529' }, 4, { outcome: 'failed', result: 'API Error: 529' }],
    [{ crash: 'model' as const }, 4, { outcome: 'failed', result: expect.stringContaining('without a result') }],
    [{ call: { name: 'Bash', input: { command: 'ls' } } }, 3, { outcome: 'deferred', pending: { input: { command: 'ls' } } }],
  ])('a headless run of %j exits %i', async (script, code, report) => {
    const home = store().session({ state: 'interrupted' });
    home.project('app').gate();
    home.script(script);
    const { exitCode, json } = await reprise(home, 'resume', home.last.id, '--headless', '--json');
    expect([exitCode, json]).toMatchObject([code, report]);
  });
});

describe("Claude Code's flags", () => {
  test('those that it forgets are remembered with absolute paths, until replaced or dropped', async () => {
    const home = store().session({});
    const servers = home.write(join(home.home, 'servers.json'), '{}');
    const given = ['--mcp-config', 'servers.json', '--model', 'opus', '--fallback-model=one'];
    await reprise(home, 'resume', home.last.id, '--', ...given);
    expect((await planned(home, '--', '--fallback-model', 'two')).argv.slice(3)).toEqual([
      '--mcp-config',
      servers,
      '--fallback-model',
      'two',
    ]);
    rmSync(servers);
    expect(await reprise(home, 'resume', home.last.id)).toMatchObject(refusal('--forget-flags'));
    await reprise(home, 'resume', home.last.id, '--forget-flags');
    expect((await planned(home)).argv).toHaveLength(3);
  });

  test.each([['a prompt'], ['--fork-session'], ['-c'], ['--settings', '{"env":'], ['--settings', '{"model":5}']])(
    '%s is refused',
    async (...flags) => {
      const home = store().session({});
      expect([(await reprise(home, 'resume', home.last.id, '--', ...flags)).exitCode, home.launches()]).toEqual([2, []]);
    },
  );

  test.each([
    ['acceptEdits', ['--permission-mode', 'acceptEdits']],
    ['bypassPermissions', []],
  ])('the recorded mode %s gives %j', async (permissionMode, flags) => {
    const home = store().session({ headless: true, permissionMode });
    expect((await planned(home)).argv.slice(3)).toEqual(flags);
  });

  test('secrets go by a private file, which is removed even after a kill', async () => {
    const home = store().session({ state: 'interrupted' });
    home.script({ hang: 'model' });
    const args = ['resume', home.last.id, '--headless', '--', '--settings', '{"env":{"TOKEN":"hunter2"}}'];
    const running = execa(process.execPath, [REPRISE, ...args], { env: home.env, extendEnv: false, reject: false });
    await expect.poll(() => home.launches()).toMatchObject([{ settings: { env: { TOKEN: 'hunter2', [TURN]: '1' } } }]);
    const { argv = [] } = home.launches()[0] ?? {};
    const file = argv.at(-1) ?? '';
    expect([argv.join().includes('hunter2'), statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777]).toEqual([
      false,
      0o600,
      0o700,
    ]);
    if (process.platform === 'linux') expect(textOf(`/proc/${running.pid}/cmdline`)).toMatch(/^reprise resume\0*$/);
    running.kill('SIGKILL');
    await running;
    home.script({});
    await expect.poll(async () => (await reprise(home, 'list', '--json')).json[0].state).not.toBe('running');
    expect(existsSync(file)).toBe(false);
  });
});
