import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { follow } from '../../src/catalog/watch.ts';
import { catalogOf, hostOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

async function following(home) {
  const catalog = new Catalog(hostOf(home));
  const stop = follow(catalog, (error) => expect.soft(error).toBeUndefined());
  onTestFinished(() => {
    stop();
    return catalog.close();
  });
  await expect.poll(() => catalog.complete).toBe(true);
  return expect.poll(() => catalog.sessions.map(({ title, state }) => `${title} ${state}`).sort());
}

test('the catalog follows sessions that grow, appear and go', async () => {
  const home = store().session({ name: 'one' });
  const rows = await following(home);
  home.last.append((t) => t.prompt('more'));
  await rows.toEqual(['one interrupted']);
  home.add({ name: 'two', project: 'elsewhere' });
  await rows.toEqual(['one interrupted', 'two idle']);
  rmSync(dirname(home.last.path), { recursive: true });
  await rows.toEqual(['one interrupted']);
  home.add({ name: 'three', project: 'elsewhere' });
  await rows.toEqual(['one interrupted', 'three idle']);
});

test('a process that starts and is killed shows, though killing it changes no file', async () => {
  const home = store().session({ name: 'one' });
  const rows = await following(home);
  home.last.live();
  await rows.toEqual(['one running']);
  await home.last.kill();
  await rows.toEqual(['one idle']);
});

test('a session that grows leaves the others as they were', async () => {
  const home = store().session({ name: 'still' }).session({ name: 'busy' });
  const catalog = await catalogOf(home);
  const still = catalog.sessions.find(({ name }) => name === 'still');
  home.last.append((t) => t.prompt('more'));
  await catalog.refresh({ only: [home.last.path], background: true });
  expect(catalog.sessions[0]).toMatchObject({ name: 'busy', state: 'interrupted' });
  expect(catalog.sessions[1]).toBe(still);
});

test('a store that did not exist at the start is found', async () => {
  const home = store();
  rmSync(home.claudeDir, { recursive: true });
  const rows = await following(home);
  home.add({ name: 'first' });
  await rows.toEqual(['first idle']);
});
