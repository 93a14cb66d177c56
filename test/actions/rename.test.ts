import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { pinFolder } from '../../src/vault/pins.ts';
import { catalogOf } from '../support/catalog.ts';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';

test('a rename only appends, and changes neither age nor state', async () => {
  const home = store().session({ name: 'old', age: '20d', state: 'deferred' });
  const [text, [before]] = [home.last.text(), (await reprise(home, 'list', '--json')).json];
  expect(await reprise(home, 'rename', 'old', ' new "$(name)" ')).toMatchObject({ exitCode: 0, stdout: '' });
  const [after] = (await reprise(home, 'list', '--json')).json;
  expect(after).toMatchObject({ name: 'new "$(name)"', state: 'deferred', updatedAt: before.updatedAt });
  expect(Math.abs(Date.parse(after.expiresAt) - Date.parse(before.expiresAt))).toBeLessThanOrEqual(1);
  expect(home.last.text().startsWith(text)).toBe(true);
});

test("Claude Code's own record of the name is rewritten", async () => {
  const home = store().session({ name: 'old' });
  const path = home.write(home.last.path.replace('.jsonl', '/custom-title.json'), '{"customTitle":"old"}');
  await reprise(home, 'rename', 'old', '--', '-new');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ customTitle: '-new', by: 'user' });
});

test('a dry run warns of a name in use and changes nothing', async () => {
  const home = store().session({ name: 'taken' }).session({ name: 'old' });
  const before = home.last.text();
  const { json } = await reprise(home, 'rename', 'old', 'Taken', '--dry-run', '--json');
  expect(json).toMatchObject({ id: home.last.id, name: 'Taken', previousName: 'old', dryRun: true });
  expect(json.warnings).toEqual([expect.stringContaining(home.named('taken').id)]);
  expect(home.last.text()).toBe(before);
});

test.for([' ', 'two\nlines', '\x1b[31mred', 'x'.repeat(201)])('the name %j is refused', async (name) => {
  const home = store().session({ name: 'old' });
  expect(await reprise(home, 'rename', 'old', name)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('A name') });
});

test('a swept session is put back from its pin', async () => {
  const home = store().session({ name: 'old' });
  const { vault } = await catalogOf(home);
  home.write(join(pinFolder(vault, home.last.id), relative(home.claudeDir, home.last.path)), home.last.text());
  rmSync(home.last.path);
  await reprise(home, 'rename', 'old', 'new');
  expect((await reprise(home, 'list', '--json')).json).toMatchObject([{ name: 'new', path: home.last.path }]);
});
