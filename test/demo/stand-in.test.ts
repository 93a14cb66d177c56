import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { blocksOf, parseRows } from '../../src/demo/transcript.ts';
import { run } from '../support/run.ts';
import { type Store, store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

const STREAM = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
const TURN = { CLAUDE_CODE_RESUME_INTERRUPTED_TURN: '1', CLAUDE_CODE_RESUME_PROMPT: 'Carry on.' };
const decision = (permissionDecision: string, more = {}) => ({ hookSpecificOutput: { permissionDecision, ...more } });
const said = (home: Store) => home.last.rows().flatMap((row) => blocksOf(row).map((block) => block.text ?? block.content));
const started = (home: Store) => home.last.rows().filter((row) => row.type === 'call-started');

/** Resumes the newest session over the control protocol, with one fixed answer for each hook event. */
async function drive(home: Store, answers: Record<string, object>, settings = {}) {
  const args = [
    '-p',
    '--resume',
    home.last.id,
    ...STREAM,
    '--permission-prompt-tool',
    'stdio',
    '--settings',
    JSON.stringify(settings),
  ];
  const claude = execa('claude', args, { env: home.env, extendEnv: false, cwd: home.last.cwd, reject: false });
  const send = (message: object) => claude.stdin.write(`${JSON.stringify(message)}\n`);
  const hooks = Object.fromEntries(Object.keys(answers).map((event) => [event, [{ hookCallbackIds: [event] }]]));
  send({ type: 'control_request', request_id: 'init', request: { subtype: 'initialize', hooks } });
  for await (const line of claude) {
    const { type, request_id, request } = JSON.parse(line);
    if (type === 'result') claude.stdin.end();
    if (type === 'control_request')
      send({ type: 'control_response', response: { request_id, response: answers[request.callback_id] } });
  }
  const { stdout, exitCode } = await claude;
  return { ...parseRows(stdout).findLast((message) => message.type === 'result'), exitCode };
}

function continueTurn(home: Store, env: object) {
  const settings = home.write('launch.json', { env });
  return run(home, ['claude', '-p', '--resume', home.last.id, ...STREAM, '--settings', settings], { cwd: home.last.cwd });
}

test('it reports a version, which can be changed', async () => {
  const home = store();
  expect((await run(home, ['claude', '--version'])).stdout).toBe('2.1.358 (Claude Code)');
  expect((await run(home, ['claude', '--version'], { env: { STAND_IN_VERSION: '2.1.170' } })).stdout).toMatch(/^2.1.170 /);
});

test('it refuses a home that was not made for it', async () => {
  const home = store().session();
  const before = home.last.text();
  const result = await run(home, ['claude', '-p', '--resume', home.last.id, 'Hi'], { env: { REPRISE_STAND_IN_HOME: undefined } });
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('only inside') });
  expect(home.last.text()).toBe(before);
});

test('in a terminal it holds the session, takes turns and passes on an exit code', async () => {
  const home = store().session({ name: 'auth', reply: 'Fixed\x1b]0;title\x07.' });
  const app = terminal(home, ['claude', '--resume', home.last.id], { cwd: home.last.cwd });
  await app.toShow(/stand-in[\s\S]*auth[\s\S]*Fixed[\s\S]*>/);
  expect(app.output).not.toContain('\x1b]');
  expect(readdirSync(join(home.claudeDir, 'sessions'))).toEqual([`${app.pid}.json`]);
  await app.type('hello\r');
  await app.toShow('heard: hello');
  await app.type('exit 7\r');
  expect(await app.exited()).toBe(7);
  expect(said(home).at(-2)).toBe('hello');
  expect(readdirSync(join(home.claudeDir, 'sessions'))).toEqual([]);
  expect(home.launches()).toMatchObject([{ argv: ['--resume', home.last.id], cwd: home.last.cwd }]);
});

test.each(['ctrl+c', 'ctrl+d'])('%s leaves without adding a turn', async (key) => {
  const home = store().session({ state: 'interrupted' });
  const app = terminal(home, ['claude', '--resume', home.last.id]);
  await app.toShow(/^>/m);
  await app.press(key);
  expect(await app.exited()).toBe(0);
  expect(said(home)).toEqual(['Fix the failing test']);
});

test.each([
  ['interrupted', '2d', TURN, true],
  ['interrupted', '2d', { ...TURN, CLAUDE_CODE_RESUME_INTERRUPTED_TURN_MAX_AGE_MS: '3600000' }, false],
  ['interrupted', '1m', {}, false],
  ['failed', '5h', TURN, true],
  ['failed', '7h', TURN, false],
  ['cancelled', '1m', TURN, false],
  ['idle', '1m', TURN, false],
] as const)('a turn that is %s for %s with %o continues: %s', async (state, age, env, continues) => {
  const home = store().session({ state, age });
  expect((await continueTurn(home, env)).exitCode).toBe(0);
  expect(said(home).includes('Carry on.')).toBe(continues);
});

test('it gives up after two continuations without a reply', async () => {
  const home = store().session({ state: 'interrupted' }).script({ crash: 'model' });
  for (let attempt = 0; attempt < 3; attempt++) await continueTurn(home, TURN);
  expect(said(home)).toEqual(['Fix the failing test', 'Carry on.', 'Carry on.']);
});

test('an allowed call starts once, with the edited input', async () => {
  const home = store().session({ state: 'deferred' });
  const result = await drive(home, { PreToolUse: decision('allow', { updatedInput: { command: 'ls' } }) });
  expect(result).toMatchObject({ exitCode: 0, stop_reason: 'end_turn' });
  expect(started(home)).toMatchObject([{ toolUseId: home.last.callId, input: { command: 'ls' } }]);
});

test('a denial beats a gate that defers', async () => {
  const home = store().session({ state: 'deferred', gate: 'defers' });
  await drive(home, { PreToolUse: decision('deny', { permissionDecisionReason: 'Not today' }) });
  expect(said(home)).toContain('PreToolUse:Bash hook error: Not today');
  expect(started(home)).toEqual([]);
});

test('a gate that defers beats an approval, until hooks are off', async () => {
  const home = store().session({ state: 'deferred', gate: 'defers', callId: 'toolu_1' });
  const PreToolUse = decision('allow');
  expect(await drive(home, { PreToolUse })).toMatchObject({ stop_reason: 'tool_deferred', deferred_tool_use: { id: 'toolu_1' } });
  expect(started(home)).toEqual([]);
  await drive(home, { PreToolUse, UserPromptSubmit: { decision: 'block' } }, { disableAllHooks: true });
  expect(said(home).at(-1)).toContain('did not run Bash');
  await continueTurn(home.script({ call: { name: 'Edit', input: {} } }), TURN);
  expect(home.last.rows().findLast((row) => row.attachment)).toMatchObject({ attachment: { toolName: 'Edit' } });
});

test('an unavailable call stays pending unless it is dropped', async () => {
  const home = store().session({ state: 'unavailable' });
  const outcome = { exitCode: 1, stop_reason: 'tool_deferred_unavailable' };
  expect(await drive(home, {})).toMatchObject(outcome);
  expect(said(home).join()).not.toContain('dropped');
  expect(await drive(home, {}, { env: { CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL: '1' } })).toMatchObject(outcome);
  expect(said(home).at(-1)).toContain('dropped without running');
});

test('a scripted hang ends when the script changes', async () => {
  const home = store().session({ state: 'deferred', tool: 'mcp__ops__deploy' }).script({ hang: 'tool' });
  const running = drive(home, { PreToolUse: decision('allow') });
  await expect.poll(() => started(home)).toHaveLength(1);
  home.script({ error: 'API Error: 529' });
  expect(await running).toMatchObject({ exitCode: 1, is_error: true, result: 'API Error: 529' });
});
