import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

const ROOT = join(import.meta.dirname, '../..');
const INSTALL_TIME = { timeout: 600_000 };

/** What is committed, in a folder of its own. */
async function cloneIn(home) {
  const clone = join(home.root, 'clone');
  await execa('git', ['clone', '--quiet', ROOT, clone]);
  return clone;
}

/** Runs npm as from a user's shell, without what `npm test` adds to the environment. */
function npm(cwd, ...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$)/.test(name)));
  return execa('npm', args, { cwd, env, extendEnv: false, all: true });
}

async function doesTheMainJob(home, prefix) {
  home.session({ name: 'other' }).session({ name: 'auth-refactor', project: 'api', age: '2d' });
  const app = await terminal(home, [join(prefix, 'bin/reprise')]);
  await app.toShow('other');
  await app.type('auth');
  await app.notToShow('other');
  await app.press('enter');
  await app.toShow('stand-in for Claude Code');
  expect(home.launches()).toMatchObject([{ cwd: home.last.cwd, argv: expect.arrayContaining([home.last.id]) }]);
}

test('the packed file is small and complete, and installs with no script and no warning', INSTALL_TIME, async () => {
  const home = store();
  const [clone, prefix] = [await cloneIn(home), join(home.root, 'prefix')];
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  await npm(clone, 'pack', '--pack-destination', home.tmp);
  const packed = join(
    home.tmp,
    readdirSync(home.tmp).find((name) => name.endsWith('.tgz')),
  );
  expect(statSync(packed).size).toBeLessThan(1e6);
  expect((await execa('git', ['diff', '--stat'], { cwd: clone })).stdout).toBe('');

  expect((await npm(home.home, 'install', '--global', '--prefix', prefix, packed)).all).not.toMatch(/warn/i);
  const installed = (path) => readFileSync(join(prefix, 'lib/node_modules/reprise', path), 'utf8');
  expect(JSON.parse(installed('package.json')).dependencies).toBeUndefined();
  expect(installed('dist/LICENSES.txt')).toMatch(/^ink .*^react /ms);
  expect(installed('docs/commands.md')).toContain('reprise resume');
  await doesTheMainJob(home, prefix);
});

test('a git URL installs, building itself on the way', INSTALL_TIME, async () => {
  const home = store();
  const [url, prefix] = [`git+file://${await cloneIn(home)}`, join(home.root, 'prefix')];
  await npm(home.home, 'install', '--global', '--prefix', prefix, url);
  await doesTheMainJob(home, prefix);
});
