import { expect, test } from 'vitest';
import { outlookFor } from '../../src/actions/outlook.ts';
import { planResume, runHeadless } from '../../src/actions/resume.ts';
import type { SessionSpec } from '../../src/demo/session-spec.ts';
import type { Session } from '../../src/session/session.ts';
import { catalogOf } from '../support/catalog.ts';
import { type Store, store } from '../support/store.ts';

async function outlook(home: Store) {
  const catalog = await catalogOf(home);
  return outlookFor(catalog, catalog.sessions[0] as Session);
}

test.each<[SessionSpec, object]>([
  [{}, { enter: 'open', cannotOpen: null, restraint: 'finished' }],
  [{ state: 'cancelled' }, { enter: 'open', restraint: 'finished' }],
  [{ state: 'interrupted' }, { enter: 'ask', preselect: 'continue', continuable: true, cannotContinue: null }],
  [{ state: 'mid-tool' }, { enter: 'ask', continuable: false, addition: expect.stringContaining('real state') }],
  [{ state: 'failed', age: '5h' }, { preselect: 'continue' }],
  [
    { state: 'failed', age: '7h' },
    { enter: 'ask', preselect: 'open', cannotContinue: expect.stringContaining('6 hours') },
  ],
  [{ state: 'deferred' }, { enter: 'decide', cannotOpen: expect.stringContaining('reprise reject') }],
  [{ state: 'unavailable' }, { enter: 'decide', cannotOpen: expect.stringContaining('--mcp-config') }],
  [{ state: 'empty' }, { enter: 'nothing' }],
  [{ tokens: 150_000, age: '2h' }, { notRestored: expect.arrayContaining([expect.stringContaining('tokens are read again')]) }],
  [
    { permissionMode: 'bypassPermissions' },
    { notRestored: expect.arrayContaining([expect.stringContaining('bypassPermissions')]) },
  ],
])('the outlook for %j', async (spec, expected) => {
  expect(await outlook(store().session(spec))).toMatchObject(expected);
});

test('a lost worktree suggests the main one', async () => {
  const home = store();
  const main = home.project('api').git('main');
  const worktree = main.worktree('auth');
  home.add({ project: worktree });
  worktree.remove();
  expect(await outlook(home)).toMatchObject({ enter: 'where', suggestedFolder: main.path });
});

test('a plan is not carried out once the conversation has moved on', async () => {
  const home = store().session({ state: 'interrupted' });
  const catalog = await catalogOf(home);
  const plan = planResume(catalog, catalog.sessions[0] as Session, { headless: true, prompt: 'Go on' });
  home.last.append((t) => t.reply('Someone else finished it'));
  await expect(runHeadless(catalog, plan)).rejects.toThrow('moved on');
  expect(home.launches()).toEqual([]);
});
