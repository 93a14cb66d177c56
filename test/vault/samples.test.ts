import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readDecisions } from '../../src/vault/decisions.ts';
import { readDefaultPrompt } from '../../src/vault/default-prompt.ts';
import { readNotes } from '../../src/vault/notes.ts';
import { catalogOf, titles } from '../support/catalog.ts';
import { reprise } from '../support/run.ts';
import { snapshot } from '../support/snapshot.ts';
import { store } from '../support/store.ts';

const [KEPT, PURGED] = ['00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000002'];

// A sample is never edited: a new format gets a new one beside it.
test('a data folder of format 1 opens whole', async () => {
  const home = store().config({ trashFor: '99999d' });
  const sample = fileURLToPath(new URL('samples/format-1', import.meta.url));
  cpSync(sample, `${home.home}/.local/share/reprise/default`, { recursive: true });
  const catalog = await catalogOf(home);
  const { vault } = catalog;
  expect(catalog.problems).toEqual([]);
  expect(await titles(catalog, 'is:pinned')).toEqual(['kept']);
  expect(readDefaultPrompt(vault)).toBe('Go on.');
  expect(readNotes(vault, KEPT)).toEqual({
    prompt: 'Carry on.',
    folder: '/home/user/src/moved',
    claudeFlags: ['--model', 'opus'],
    unavailableCall: 'toolu_1',
    crash: { at: 2000, modifiedAt: 1000 },
  });
  const call = { verdict: 'approve', callId: 'toolu_1', tool: 'Bash', note: 'Once.', at: 3000, overrode: false };
  expect(readDecisions(vault, KEPT)).toEqual([{ ...call, released: true, outcome: 'completed', result: 'Done.', endedAt: 4000 }]);

  expect(await reprise(home, 'undo')).toMatchObject({ exitCode: 0 });
  expect(await reprise(home, 'unpin', 'kept')).toMatchObject({ exitCode: 0 });
  expect(readNotes(vault, PURGED)).toEqual({ prompt: 'Start again.' });
  const files = snapshot(home.claudeDir);
  const project = `${home.claudeDir}/projects/-home-user-src-app`;
  for (const id of [KEPT, PURGED]) {
    expect(Object.values(snapshot(sample))).toContain(files[`${project}/${id}.jsonl`]);
    expect(files[`${project}/${id}/tool-results/out.txt`]).toBe('a result\n');
    expect(files[`${home.claudeDir}/file-history/${id}/one@v1`]).toBe('a backup\n');
  }
});
