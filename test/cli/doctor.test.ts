import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';

const TURN = 'CLAUDE_CODE_RESUME_INTERRUPTED_TURN';
const MAX_AGE = `${TURN}_MAX_AGE_MS`;
const STALL = 'CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS';
const IDLE = 'CLAUDE_STREAM_IDLE_TIMEOUT_MS';

const doctor = async (home, env = {}) => (await reprise(home, 'doctor', '--json', { env })).json;

test('a healthy machine has nothing to report', async () => {
  const home = store().session();
  expect(await doctor(home)).toMatchObject({ claude: { version: '2.1.358', warning: null }, traps: [], problems: [] });
  expect((await reprise(home, 'doctor')).stdout).toMatch(/~\/src\/app, 1 session.*No problems found/s);
});

test('a setting has its value, its source and its effect', async () => {
  const home = store().settings({ env: { [IDLE]: 900_000 } });
  expect((await doctor(home, { [IDLE]: '1', API_TIMEOUT_MS: '120000' })).settings).toEqual(
    expect.arrayContaining([
      {
        name: IDLE,
        value: '900000',
        source: join(home.claudeDir, 'settings.json'),
        effect: expect.stringContaining('15 minutes'),
      },
      { name: STALL, value: null, source: 'default', effect: expect.stringContaining('20 minutes') },
      { name: 'API_TIMEOUT_MS', value: '120000', source: 'shell', effect: expect.stringContaining('2 minutes') },
    ]),
  );
});

test.each([
  [{ [MAX_AGE]: '3_600_000' }, 'Write 3600000'],
  [{ [IDLE]: '60000' }, 'raised to the floor'],
  [{ [TURN]: '1' }, 'no age limit'],
  [{ [TURN]: '2' }, 'counts as off'],
  [{ [STALL]: '5m' }, 'is ignored'],
  [{ CLAUDE_CODE_PROJECT_DIR_NAME: 'mine' }, 'without CLAUDE_CONFIG_DIR'],
  [{ [MAX_AGE]: '60000', STAND_IN_VERSION: '2.1.170' }, 'needs Claude Code 2.1.211'],
  [{ [TURN]: '0', STAND_IN_VERSION: '2.1.170' }, 'Before Claude Code 2.1.221'],
])('%j is a trap', async (env, message) => {
  expect((await doctor(store(), env)).traps).toMatchObject([{ source: 'shell', message: expect.stringContaining(message) }]);
});

test("another project's traps are found too", async () => {
  const home = store().session();
  home.project().settings({ cleanupPeriodDays: 3, env: { [TURN]: 'yes' } });
  const source = join(home.last.cwd, '.claude/settings.json');
  expect((await doctor(home)).traps).toMatchObject([
    { setting: TURN, source },
    { setting: 'cleanupPeriodDays', source },
  ]);
});

test('a Claude Code that is newer than any tested, or absent, is mentioned', async () => {
  const home = store();
  expect((await doctor(home, { STAND_IN_VERSION: '2.2.0' })).claude.warning).toContain('newer than');
  rmSync(join(home.bin, 'claude'));
  expect((await doctor(home)).claude.warning).toContain('was not found');
});

test('damaged transcripts and broken settings are named', async () => {
  const home = store().session().settings('{,}');
  appendFileSync(home.last.path, 'junk\n{"a":\n');
  expect((await doctor(home)).problems).toEqual([
    { path: join(home.claudeDir, 'settings.json'), message: expect.stringContaining('ignores this whole file') },
    { path: home.last.path, message: '2 damaged rows were skipped.' },
  ]);
});
