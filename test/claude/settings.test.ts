import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

const CLEAN = '{\n  "cleanupPeriodDays": 90\n}\n';

async function withSettings(content) {
  const home = store().session();
  const path = home.write('.claude/settings.json', content);
  return { path, ...(await catalogOf(home).then(({ retention, problems }) => ({ days: retention.days, problems }))) };
}

test.each([
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['an unknown key', '{"cleanupPeriodDays":90,"new":1}'],
])('settings with %s read like clean ones', async (_, content) => {
  expect(await withSettings(content)).toMatchObject({ days: 90, problems: [] });
});

test.each([
  ['a comment', `// mine\n${CLEAN}`, 'JSON'],
  ['a trailing comma', '{"cleanupPeriodDays":90,}', 'JSON'],
  ['a string for a number', '{"cleanupPeriodDays":"90"}', 'cleanupPeriodDays is "90"'],
  ['a string for a list', '{"cleanupPeriodDays":90,"permissions":{"deny":"Bash"}}', 'permissions.deny'],
])('settings with %s are ignored as Claude Code ignores them, and named', async (_, content, cause) => {
  const { path, days, problems } = await withSettings(content);
  expect([days, problems]).toEqual([30, [{ path, message: expect.stringContaining(cause) }]]);
});

test('the shortest retention of any project counts, unless it is managed', async () => {
  const home = store().session().session({ project: 'hasty' }).settings({ cleanupPeriodDays: 90 });
  home.project('hasty').settings({ cleanupPeriodDays: 10 });
  expect((await catalogOf(home)).retention).toEqual({ days: 10, source: join(home.last.cwd, '.claude/settings.json') });
  expect((await catalogOf(home.managedSettings({ cleanupPeriodDays: 45 }))).retention.days).toBe(45);
});

test("a project's settings that are a pipe or a device are not waited on", async () => {
  const home = store().session();
  home.project().file('.claude/keep', '');
  execFileSync('mkfifo', [join(home.last.cwd, '.claude/settings.json')]);
  symlinkSync('/dev/zero', join(home.last.cwd, '.claude/settings.local.json'));
  expect((await catalogOf(home)).sessions).toHaveLength(1);
});
