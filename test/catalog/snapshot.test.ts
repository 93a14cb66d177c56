import { expect, test } from 'vitest';
import { Snapshot } from '../../src/catalog/snapshot.ts';
import { Survey } from '../../src/catalog/survey.ts';
import { put } from '../../src/demo/files.ts';
import { catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

function snapshotOf(catalog, entries) {
  const snapshot = new Snapshot(new Survey(catalog));
  for (const entry of entries) snapshot.add(entry);
  return snapshot;
}

test('the order of the index decides no tie', async () => {
  const home = store().session({ project: 'a' }).session({ project: 'b' }).session({ project: 'b' });
  for (const { cwd } of home.sessions) put(`${cwd}/.claude/settings.json`, { cleanupPeriodDays: 5 });
  const catalog = await catalogOf(home, { now: () => 2e12 });
  const [untitled, ...others] = catalog.cache.entries.values();
  const summarising = (entry) => ({
    ...entry,
    facts: { ...entry.facts, summaries: { [untitled.facts.tail.lastUuid]: entry.path } },
  });
  const entries = [{ ...untitled, facts: { ...untitled.facts, generatedTitle: undefined } }, ...others.map(summarising)];
  const [forwards, backwards] = [entries, entries.toReversed()].map((order) => snapshotOf(catalog, order));
  expect(others.map(({ path }) => path)).toContain(forwards.assess(entries[0]).title);
  expect([backwards.sessions, backwards.retention]).toEqual([forwards.sessions, forwards.retention]);
  expect(forwards.retention.days).toBe(5);
});

test('two first rows with one hash do not make a fork', async () => {
  const catalog = await catalogOf(store().session().session());
  const entries = [...catalog.cache.entries.values()].map((entry) => ({ ...entry, lineage: 1 }));
  expect(snapshotOf(catalog, entries).sessions.map(({ parentId }) => parentId)).toEqual([null, null]);
});
