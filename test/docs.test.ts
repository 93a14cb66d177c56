import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsPage, keysPage } from '../scripts/reference.ts';
import { reprise } from './support/run.ts';
import { store } from './support/store.ts';

const ROOT = join(import.meta.dirname, '..');
const PAGES = readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

test('the references are up to date (npm run docs rewrites them)', async () => {
  const home = store();
  const help = async (...command) => (await reprise(home, ...command, '--help')).stdout;
  await expect(await commandsPage(help)).toMatchFileSnapshot(join(ROOT, 'docs/commands.md'));
  await expect(keysPage()).toMatchFileSnapshot(join(ROOT, 'docs/keys.md'));
});

test('the README lists every page, and no link is broken', () => {
  expect(PAGES.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
  const links = ['README.md', ...PAGES].flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]+)(?:#[\w-]+)?\)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
});
