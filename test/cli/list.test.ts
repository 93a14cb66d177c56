import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { COMMANDS } from '../../src/cli/commands.ts';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';

const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
const listed = async (home, ...args) => (await reprise(home, 'list', '--json', ...args)).json.map(({ title }) => title);

test('list --json has the documented fields', async () => {
  const home = store().session({
    name: 'auth',
    state: 'deferred',
    tokens: 41_000,
    model: 'a-model',
    gitBranch: 'feat/auth',
    reason: 'Ask',
  });
  const { id, cwd, path, callId } = home.last;
  expect((await reprise(home, 'list', '--json')).json).toEqual([
    {
      ...{ id, name: 'auth', title: 'auth', state: 'deferred', flags: ['headless', 'named'], attention: true },
      ...{ cwd, project: cwd, gitBranch: 'feat/auth', path, createdAt: TIME, updatedAt: TIME, expiresAt: TIME },
      ...{ bytes: home.last.text().length, turns: 1, contextTokens: 41_000, model: 'a-model', parentId: null, error: null },
      pending: { id: callId, tool: 'Bash', input: { command: 'npm run deploy' }, reason: 'Ask', since: TIME },
    },
  ]);
});

test('without a terminal, reprise lists, one session a line, with a snippet for a text hit', async () => {
  const home = store().session({ name: 'one', reply: 'A needle\nin here' }).session({ name: 'two' });
  expect((await reprise(home)).stdout.split('\n')).toHaveLength(2);
  expect((await reprise(home, 'needle')).stdout).toBe(`${home.sessions[0].id}   1m  idle  app  one  A needle in here`);
});

test('--here keeps to the repository and its worktrees; --sort and --limit order and cut', async () => {
  const home = store().session({ name: 'far', project: 'web', age: '1m' });
  const repository = home.project('api').git();
  home.session({ name: 'main', project: repository, age: '2m' });
  home.session({ name: 'side', project: repository.worktree('side'), age: '3m', reply: 'x'.repeat(9000) });
  expect(await listed(home, '--here', { cwd: home.last.cwd })).toEqual(['main', 'side']);
  expect(await listed(home, '--sort', 'size', '--limit', '1')).toEqual(['side']);
});

test.each([0, 1, 80, 81, 160, 161, 500])('list --json --limit %i prints the newest, as one array', async (limit) => {
  const home = store();
  const names = Array.from({ length: 170 }, (_, index) => `né-${index}`);
  for (const [index, name] of names.entries()) home.add({ name, age: `${index + 1}h` });
  const { json } = await reprise(home, 'list', '--json', '--limit', String(limit));
  expect(json.map(({ name }) => name)).toEqual(names.slice(0, limit));
});

test.each([
  [['list', 'nothing-like-it'], 0, ''],
  [['list', 'is:defered'], 2, 'is not a state or a flag'],
  [['list', '--limit', 'x'], 2, 'whole number'],
  [['list', '--jsno'], 2, 'Did you mean --json'],
  [['show'], 2, 'reprise show --help'],
  [['show', 'absent'], 1, 'No session'],
  [['resmue', 'auth'], 0, 'Did you mean: reprise resume'],
  [['prge', 'auth', '--yes'], 2, 'Did you mean: reprise purge'],
])('%j exits with %i', async (args, exitCode, message) => {
  expect(await reprise(store().session(), ...args)).toEqual({ exitCode, stdout: '', stderr: expect.stringContaining(message) });
});

test('a settings file that the answer had to do without is named', async () => {
  const home = store().session().settings('{ "cleanupPeriodDays": 5, }');
  expect((await reprise(home, 'list')).stderr).toContain('settings.json: Claude Code ignores this whole file');
});

test('show --json is a listed session and more', async () => {
  const home = store().session({ name: 'late', state: 'interrupted', age: '2h', prompt: 'Deploy' });
  const [session] = (await reprise(home, 'list', '--json')).json;
  expect((await reprise(home, 'show', 'late', '--json')).json).toMatchObject({
    ...session,
    lastPrompt: 'Deploy',
    resume: { cannotOpen: null, cannotContinue: expect.stringContaining('over-age') },
  });
  expect((await reprise(home, 'show', 'late')).stdout).toContain("past the limit of 1 hour (reprise's maxAge)");
});

test('no escape in a transcript, a path or a name reaches the output', async () => {
  const evil = 'x\x1b[31m\x1b]52;c;aGk=\x07\x9b2J\u202e\r';
  const spec = { name: evil, prompt: evil, reply: evil, gitBranch: evil, project: evil, reason: evil, input: { command: evil } };
  const home = store().session({ ...spec, state: 'deferred' });
  const { id } = home.last;
  for (const args of [
    ['list'],
    ['list', '--json'],
    ['show', id],
    ['export', id],
    ['doctor'],
    ['resume', id],
    ['purge', id, '--dry-run'],
  ]) {
    const { stdout, stderr } = await reprise(home, ...args);
    expect(stdout + stderr).toContain('x');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test('--version, and help with examples for every command', async () => {
  const home = store();
  expect((await reprise(home, '--version')).stdout).toBe(manifest.version);
  for (const { name } of COMMANDS) expect((await reprise(home, name, '--help')).stdout).toMatch(/^Usage: reprise .*Examples:/s);
});

test("the demo has every state, and leaves the user's store alone", async () => {
  const home = store().session({ name: 'mine' });
  const { json } = await reprise(home, '--demo', 'list', '--json');
  expect(new Set(json.map(({ state }) => state)).size).toBe(7);
  expect(json.filter(({ path }) => path.startsWith(home.home))).toEqual([]);
});
