import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { jsonOf } from '../../src/demo/files.ts';
import { createDemo } from '../../src/demo/store.ts';
import { catalogOf } from '../support/catalog.ts';
import { standInCommand } from '../support/stand-in.ts';
import { store } from '../support/store.ts';

function demo(inherited = {}) {
  const made = createDemo(standInCommand, { ...store().env, ...inherited });
  onTestFinished(made.remove);
  const folder = join(String(made.env.HOME), '.claude/sessions');
  return { ...made, records: readdirSync(folder).map((name) => jsonOf(join(folder, name))) };
}

function isAlive({ pid }: { pid?: unknown }) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

test('nothing that leads to real sessions is inherited', () => {
  const outside = {
    CLAUDE_CONFIG_DIR: '/x',
    CLAUDECODE: '/x',
    ANTHROPIC_API_KEY: '/x',
    XDG_DATA_HOME: '/x',
    TMUX: '/x',
    HOME: '/x',
  };
  const { env } = demo({ ...outside, REPRISE_MANAGED_DIR: '/x', EDITOR: 'vi' });
  expect(Object.values(env)).not.toContain('/x');
  expect(env.EDITOR).toBe('vi');
});

test('its claude is the stand-in, which finds its sessions', async () => {
  const { env, cwd, records } = demo();
  const id = String(records.find((record) => !isAlive(record))?.sessionId);
  const { stdout } = await execa('claude', ['--resume', id], { env, extendEnv: false, cwd, input: '/exit\n' });
  expect(stdout).toMatch(/stand-in[\s\S]*Title/);
});

test('one session is pinned', async () => {
  const { env, cwd } = demo();
  const { sessions } = await catalogOf(store(), { env, cwd });
  expect(sessions.filter(({ flags }) => flags.includes('pinned')).map(({ name }) => name)).toEqual(['failover-runbook']);
});

test('removing it ends its processes and deletes its files', async () => {
  const { cwd, records, remove } = demo();
  expect(records.filter(isAlive)).toHaveLength(2);
  remove();
  expect(existsSync(cwd)).toBe(false);
  await expect.poll(() => records.filter(isAlive)).toEqual([]);
});
