import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readDecisions } from '../../src/vault/decisions.ts';
import { catalogOf } from '../support/catalog.ts';
import { REPRISE, type RunOptions, reprise } from '../support/run.ts';
import { type Store, store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

const questions = [{ question: 'Which region?', header: 'Region', options: [{ label: 'Europe' }, { label: 'Asia' }] }];

function decide(home: Store, verb: string, ...rest: (string | RunOptions)[]) {
  return reprise(home, verb, home.last.id, '--call', home.last.callId ?? '', ...rest);
}

function runs(home: Store) {
  return home.last.rows().filter(({ type }) => type === 'call-started');
}

function refusal(text: string) {
  return { exitCode: 2, stderr: expect.stringContaining(text) };
}

async function decisions(home: Store) {
  return readDecisions((await catalogOf(home)).vault, home.last.id);
}

test('approve runs the call once, names it to the hooks, and keeps the decision with its result', async () => {
  const home = store().session({ state: 'deferred' });
  home.script({ reply: 'Deployed' });
  await reprise(home, 'prompt', home.last.id, 'Staging only');
  expect(await decide(home, 'approve')).toMatchObject({ exitCode: 0, stdout: 'Deployed' });
  expect(runs(home)).toHaveLength(1);
  expect(home.launches()).toMatchObject([{ cwd: home.last.cwd, env: { REPRISE_APPROVED_CALL: home.last.callId } }]);
  expect(await decisions(home)).toMatchObject([
    { verdict: 'approve', note: 'Staging only', outcome: 'completed', result: 'Deployed' },
  ]);
  expect((await reprise(home, 'prompt', home.last.id, '--json')).json.source).toBe('claude');
});

test('an inherited approval reaches no other run', async () => {
  const home = store().session({ state: 'deferred' });
  await decide(home, 'reject', { env: { REPRISE_APPROVED_CALL: home.last.callId } });
  expect([home.launches()[0]?.env.REPRISE_APPROVED_CALL, runs(home)]).toEqual([undefined, []]);
});

test('nothing runs without --call and a terminal, for another call, in a dry run, or with flags that loosen control', async () => {
  const home = store().session({ state: 'deferred' });
  expect(await reprise(home, 'approve', home.last.id)).toMatchObject(refusal(`--call ${home.last.callId}`));
  expect(await reprise(home, 'approve', home.last.id, '--call', 'toolu_other')).toMatchObject(refusal('not waiting on'));
  expect(await reprise(home, 'reject', home.last.id, '--call', '')).toMatchObject(refusal('not waiting on'));
  expect((await decide(home, 'approve', '--dry-run')).stdout).toContain('npm run deploy');
  expect(await decide(home, 'answer', 'yes')).toMatchObject(refusal('not a question'));
  expect(await decide(home, 'reject', '--', '--bare')).toMatchObject(refusal('--bare'));
  home.managedSettings({ disableAllHooks: true });
  expect(await decide(home, 'reject')).toMatchObject(refusal('disableAllHooks'));
  expect([home.launches(), await decisions(home)]).toEqual([[], []]);
});

test.each([
  ['y', 0, 1],
  ['n', 130, 0],
])('on a terminal the call is shown, and %s exits %i', async (key, code, count) => {
  const home = store().session({ state: 'deferred', input: { command: 'ls\x1b[2K\rrm -r data' } });
  const app = terminal(home, [process.execPath, REPRISE, 'approve', home.last.id]);
  await app.toShow('Run it?');
  expect(app.screen()).toContain('$ ls\\x1b[2K\\rrm -r data');
  await app.press(key, 'enter');
  expect([await app.exited(), runs(home).length]).toEqual([code, count]);
});

test('a question takes one answer each, from the arguments or the terminal', async () => {
  const home = store().session({ state: 'deferred', tool: 'AskUserQuestion', input: { questions } });
  expect(await decide(home, 'approve')).toMatchObject(refusal('reprise answer'));
  expect(await decide(home, 'answer', 'Europe', 'Asia')).toMatchObject(refusal('1. Which region?'));
  const app = terminal(home, [process.execPath, REPRISE, 'answer', home.last.id]);
  await app.toShow(/Asia\s+Which region\?/);
  await app.type('asia');
  await app.press('enter');
  await app.toShow('Send this?');
  await app.press('y', 'enter');
  expect(await app.exited()).toBe(0);
  expect(runs(home)).toMatchObject([{ input: { questions, answers: { 'Which region?': 'Asia' } } }]);
});

test('a gate that defers again is overridden on request, unless a managed hook watches the tool', async () => {
  const home = store().session({ state: 'deferred', gate: 'defers' });
  expect(await decide(home, 'approve')).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('--override-gate') });
  home.managedSettings({ hooks: { PreToolUse: [{ matcher: 'Ba.*', hooks: [{ type: 'command', command: 'true' }] }] } });
  expect(await decide(home, 'approve', '--override-gate')).toMatchObject(refusal('managed hook'));
  home.managedSettings({ hooks: {} });
  expect([(await decide(home, 'approve', '--override-gate')).exitCode, runs(home).length]).toEqual([0, 1]);
  expect(await decisions(home)).toMatchObject([{ outcome: 'deferred-again' }, { outcome: 'completed', overrode: true }]);
});

test('the note reaches the model past a managed resume prompt', async () => {
  const home = store().session({ state: 'deferred' });
  home.managedSettings({ env: { CLAUDE_CODE_RESUME_PROMPT: 'Policy' } });
  expect([(await decide(home, 'approve', '--note', 'My note')).exitCode, runs(home).length]).toEqual([0, 1]);
  expect(home.last.text()).toContain('My note');
});

test('an unavailable call is tried only on request, and reject frees it', async () => {
  const home = store().session({ state: 'unavailable' });
  expect(await decide(home, 'approve')).toMatchObject(refusal('--mcp-config'));
  expect(await decide(home, 'approve', '--anyway')).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('unavailable'),
  });
  expect((await reprise(home, 'reject', home.last.id, '--reason', 'No tickets')).exitCode).toBe(0);
  expect([(await reprise(home, 'list', '--json')).json[0].state, runs(home)]).toEqual(['idle', []]);
  expect(home.last.text()).toContain('No tickets');
});

test('a detached run outlives its command, shuts out a second decision, and leaves its result', async () => {
  const home = store().session({ state: 'deferred' });
  home.script({ hang: 'tool' });
  expect((await decide(home, 'approve', '--detach', '--json')).json).toMatchObject({ outcome: 'detached' });
  expect(await decide(home, 'approve', '--detach')).toMatchObject(refusal('is running'));
  home.script({ reply: 'Later' });
  await expect.poll(() => decisions(home)).toMatchObject([{ outcome: 'completed', result: 'Later' }]);
  expect(runs(home)).toHaveLength(1);
});

test('Ctrl+C during the call exits 130, and the call then needs --again', async () => {
  const home = store().session({ state: 'deferred' });
  home.script({ hang: 'tool' });
  const args = [REPRISE, 'approve', home.last.id, '--call', home.last.callId ?? ''];
  const running = execa(process.execPath, args, { env: home.env, extendEnv: false, reject: false });
  await expect.poll(() => runs(home)).toHaveLength(1);
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
  expect(await decisions(home)).toMatchObject([{ outcome: 'cancelled', released: true }]);
  expect(await decide(home, 'approve')).toMatchObject(refusal('--again'));
});

test('an old Claude Code cannot approve, and rejects with the tool taken away', async () => {
  const home = store().session({ state: 'deferred' });
  const old = { env: { STAND_IN_VERSION: '2.1.170' } };
  expect(await decide(home, 'approve', old)).toMatchObject(refusal('needs 2.1.260'));
  expect([(await decide(home, 'reject', old)).exitCode, runs(home)]).toEqual([0, []]);
  expect(home.launches()[0]?.argv.join(' ')).toContain('--disallowedTools Bash');
});

test('a run that cannot start is recorded as failed, and leaves the call as it was', async () => {
  const home = store().session({ state: 'deferred' });
  expect((await decide(home, 'approve', { env: { TMPDIR: `${home.tmp}/gone` } })).exitCode).toBe(4);
  expect(await decisions(home)).toMatchObject([{ outcome: 'failed', released: false, result: expect.stringContaining('gone') }]);
  expect([(await decide(home, 'approve')).exitCode, runs(home).length]).toEqual([0, 1]);
});

test('a record of decisions from a newer reprise is refused, not overwritten', async () => {
  const home = store().session({ state: 'deferred' });
  home.write(`${home.home}/.local/share/reprise/default/sessions/${home.last.id}/decisions.json`, '{"format":99}');
  expect([await decide(home, 'approve'), home.launches()]).toMatchObject([refusal('newer reprise'), []]);
});
