import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAX_AGE_VARIABLE } from '../../src/session/age-limit.ts';
import { assessed, catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

const DAY = 86_400_000;
const limit = (value) => ({ env: { [MAX_AGE_VARIABLE]: value } });

test.each(['idle', 'interrupted', 'cancelled', 'failed', 'deferred', 'unavailable'])('a session can be %s', async (state) => {
  expect((await assessed(store().session({ state }))).state).toBe(state);
});

describe('over-age', () => {
  test.each([
    ['interrupted', undefined, '59m', false],
    ['interrupted', undefined, '61m', true],
    ['failed', undefined, '5h', false],
    ['failed', '0', '7h', true],
    ['interrupted', '7.2e6', '90m', false],
    ['failed', '7.2e6', '3h', true],
    ['failed', '7_200_000', '90m', true],
    ['interrupted', '-1', '30m', false],
    ['cancelled', '1', '9d', false],
    ['deferred', '1', '9d', false],
  ])('%s with a limit of %s, after %s: %s', async (state, value, age, expected) => {
    const { flags } = await assessed(store().session({ state, age }), limit(value));
    expect(flags.includes('over-age')).toBe(expected);
  });

  test('each source of the limit beats the one before', async () => {
    const home = store().session({ state: 'interrupted' });
    const sources = [
      (value) => home.settings(value),
      (value) => home.project().settings(value),
      (value) => home.project().localSettings(value),
      (value) => home.config({ claudeArgs: ['--settings', JSON.stringify(value)] }),
      (value) => home.managedSettings(value),
      (value) => home.managedSettings(value, 'managed-settings.d/10-a.json'),
      (value) => home.managedSettings(value, 'managed-settings.d/20-b.json'),
    ];
    expect((await assessed(home, limit('99'))).limit.ms).toBe(99);
    for (const [index, set] of sources.entries()) {
      set(limit(100 + index));
      expect((await assessed(home, limit('99'))).limit.ms).toBe(100 + index);
    }
  });

  test("an empty value in a file unsets the shell's, which leaves reprise's maxAge", async () => {
    const home = store().session({ state: 'interrupted' }).settings(limit('')).config({ maxAge: '2d' });
    expect((await assessed(home, limit('5'))).limit).toMatchObject({ ms: 2 * DAY, enforced: false });
  });

  test("a worktree takes the main worktree's local settings", async () => {
    const home = store();
    home.project().git().localSettings(limit('77'));
    home.add({ state: 'interrupted', project: home.project().worktree('side') });
    expect((await assessed(home)).limit.ms).toBe(77);
  });
});

describe('running', () => {
  test('needs a live process, and waiting needs one at a prompt', async () => {
    const home = store().session();
    home.last.waiting();
    expect(await assessed(home)).toMatchObject({
      state: 'running',
      flags: ['waiting'],
      attention: true,
      holder: { pid: home.last.pid },
    });
    await home.last.kill();
    expect(await assessed(home)).toMatchObject({ state: 'idle', flags: ['was-open'] });
  });

  test('is not fooled by another process that has the same id', async () => {
    const home = store().session();
    home.last.live({ procStart: '1', pidDomain: 'linux:other:pid:[1]' });
    expect((await assessed(home)).state).toBe('idle');
  });
});

describe('was-open', () => {
  test("outlasts Claude Code's record, until the session is resumed", async () => {
    const home = store().session({ version: '2.1.170', exited: false });
    home.last.dead();
    await (await catalogOf(home)).close();
    rmSync(join(home.claudeDir, 'sessions'), { recursive: true });
    expect((await assessed(home)).flags).toEqual(['was-open']);
    home.last.append((t) => t.note('mode', { mode: 'normal' }));
    expect((await assessed(home)).flags).toEqual([]);
  });

  test.each([
    ['2.1.358', false, ['was-open']],
    ['2.1.358', true, []],
    ['2.1.170', false, []],
  ])('with no record, a terminal session of %s with exit mark %s has %j', async (version, exited, flags) => {
    expect((await assessed(store().session({ version, exited, permissionMode: 'default' }))).flags).toEqual(flags);
  });

  test('is not for a headless run', async () => {
    const home = store().session({ headless: true, exited: false });
    home.last.dead({ entrypoint: 'sdk-cli' });
    expect((await assessed(home)).flags).toEqual(['headless']);
  });
});

test.each([
  ['stalled', ['stalled']],
  ['orphaned', ['stalled']],
  ['finished', []],
])('a %s subagent gives %j, until the next prompt', async (ending, flags) => {
  const home = store().session();
  home.last.subagent(ending);
  expect((await assessed(home)).flags).toEqual(flags);
  home.last.append((t) => t.prompt('Never mind').reply('OK'));
  expect((await assessed(home)).flags).toEqual([]);
});

test.each([
  [{ age: '15d' }, ['stale']],
  [{ age: '24d' }, ['expiring', 'stale']],
  [{ age: '2h', tokens: 150_000 }, ['long-context']],
  [{ age: '5m', tokens: 150_000 }, []],
  [{ name: 'kept' }, ['named']],
])('%j has %j', async (spec, flags) => {
  expect((await assessed(store().session(spec))).flags).toEqual(flags);
});

test('a fork is known by its mark, or by the rows that it copied', async () => {
  const home = store().session({ name: 'parent' });
  const parent = home.last;
  home.add({ before: (t) => t.forkOf(parent.text()) });
  expect(await assessed(home)).toMatchObject({ parentId: parent.id, flags: expect.arrayContaining(['fork']) });
  home.add({ id: 'z', before: (t) => t.raw(parent.text()) });
  expect((await assessed(home)).parentId).toBe(parent.id);
});

test.each([
  ['deferred', '20d', true],
  ['failed', '2d', true],
  ['failed', '4d', false],
  ['interrupted', '4d', false],
  ['cancelled', '1m', false],
])('%s for %s needs attention: %s', async (state, age, attention) => {
  expect((await assessed(store().session({ state, age }))).attention).toBe(attention);
});
