import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { type BranchOptions, planBranch, runBranch } from '../../src/actions/branch.ts';
import { slugOf } from '../../src/claude/home.ts';
import { parseRows, type Transcript } from '../../src/demo/transcript.ts';
import { assessed, catalogOf } from '../support/catalog.ts';
import { type Store, store } from '../support/store.ts';

const talk = (t: Transcript) => t.prompt('one').reply('1').prompt('two').reply('2');
const written = (build: (t: Transcript) => unknown) => {
  const home = store();
  home.add({ state: 'empty' }, build);
  return home;
};

async function branch(home: Store, options?: BranchOptions) {
  const catalog = await catalogOf(home);
  const plan = await planBranch(catalog, await assessed(home), options);
  const session = await runBranch(catalog, plan);
  const text = readFileSync(session.path, 'utf8');
  const rows = parseRows(text).filter(({ uuid }) => uuid);
  const uuids = new Set([null, ...rows.map(({ uuid }) => uuid)]);
  expect(rows.filter(({ parentUuid }) => !uuids.has(parentUuid))).toEqual([]);
  const said = rows.flatMap(({ message }) => (message ? JSON.stringify((message as { content: unknown }).content) : []));
  return { plan, session, text, rows, said: said.join() };
}

test('a branch is a new, private, ordinary terminal session', async () => {
  const home = store().session({ name: 'old', age: '20d', headless: true, permissionMode: 'plan' });
  const before = home.last.text();
  const { session, text } = await branch(home);
  expect(session).toMatchObject({
    title: 'old (branch)',
    state: 'idle',
    flags: ['fork'],
    parentId: home.last.id,
    cwd: home.last.cwd,
  });
  expect(session.facts.permissionMode).toBe('plan');
  expect(text).not.toContain('sdk-cli');
  expect(statSync(session.path).mode & 0o777).toBe(0o600);
  expect(home.last.text()).toBe(before);
});

test('turns are counted along the live branch', async () => {
  const home = written((t) => talk(t).rewind(2).prompt('again').reply('a').compact().prompt('three').reply('3'));
  const { said, plan } = await branch(home, { at: 2, name: 'second' });
  expect(said.match(/one|two|again|Summary|three/g)).toEqual(['one', 'again']);
  expect(plan).toMatchObject({ turn: 2, turns: 3, warnings: [] });
  await expect(branch(home, { at: 4 })).rejects.toThrow('has 3 turns, so there is no turn 4');
});

test('a compaction at the very end is kept', async () => {
  expect((await branch(written((t) => talk(t).compact('In short')))).said).toContain('In short');
  const tooLong = written((t) => t.prompt('go').apiError('Prompt is too long', 400).compact('In short'));
  expect((await branch(tooLong)).said).toContain('In short');
});

test.for(['deferred', 'unavailable', 'mid-tool', 'interrupted', 'failed'] as const)(
  'a branch of a %s session has nothing left to run',
  async (state) => {
    const { session, text } = await branch(store().session({ state }));
    expect(session).toMatchObject({ state: 'cancelled', pending: null, attention: false });
    expect(text).not.toMatch(/hook_deferred_tool|"type":"tool_use"/);
  },
);

test('a call that was deferred and then ran stays, without its marker', async () => {
  const { text, session } = await branch(
    written((t) => t.prompt('go').defer('Bash', { command: 'deploy' }).result('live').reply('ok')),
  );
  expect(text).toMatch(/deploy.*live/s);
  expect(text).not.toContain('hook_deferred_tool');
  expect(session.state).toBe('idle');
});

test('a compaction does not name a marker that was left out', async () => {
  const home = written((t) => {
    const marker = t.prompt('go').defer('Bash').leaf;
    const uuids = [marker, t.result('ran').leaf];
    t.link({ parentUuid: null, type: 'system', subtype: 'compact_boundary', compactMetadata: { preservedMessages: { uuids } } });
  });
  const { rows } = await branch(home);
  const at = rows.findIndex(({ compactMetadata }) => compactMetadata);
  expect(rows[at]?.compactMetadata).toEqual({ preservedMessages: { uuids: [rows[at - 1]?.uuid] } });
});

test('of a row with two calls, only the one without a result is left out', async () => {
  const content = ['done', 'open'].map((id) => ({ type: 'tool_use', id, name: 'Bash', input: {} }));
  const home = written((t) =>
    t
      .prompt('go')
      .assistant({}, { content })
      .user([{ type: 'tool_result', tool_use_id: 'done' }]),
  );
  expect((await branch(home)).said.match(/done|open/g)).toEqual(['done', 'done']);
});

test('a broken chain is mended, so that Claude Code reads the history before the break', async () => {
  const home = written((t) => {
    talk(t).raw('{"cut short\n').leaf = 'lost';
    t.prompt('three').reply('3');
  });
  const { rows, session } = await branch(home);
  expect(rows.slice(1).map(({ parentUuid }) => parentUuid)).toEqual(rows.slice(0, -1).map(({ uuid }) => uuid));
  expect(session.flags).not.toContain('damaged');
});

test('a line too long to parse, or nested too deeply to print, is copied whole', async () => {
  const long = 'é'.repeat(5_000_000);
  const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  const home = written((t) => t.prompt('go').call('Read').result(long, { details: {} }).reply('DEEP'));
  writeFileSync(home.last.path, home.last.text().replace('"madeBy"', `"deep":${deep},"madeBy"`));
  const { text, rows, session } = await branch(home);
  expect([text.includes(long), text.includes(deep)]).toEqual([true, true]);
  expect(rows.map(({ sessionId }) => sessionId)).toEqual(Array(4).fill(session.id));
});

test('a branch in another folder is filed under it', async () => {
  const home = store().session({ name: 'taken' });
  const { path } = home.project('second');
  const { session, plan } = await branch(home, { folder: path, name: 'Taken' });
  expect(session.cwd).toBe(path);
  expect(session.path).toContain(`/${slugOf(path)}/`);
  expect(plan.warnings).toEqual([expect.stringContaining('already called')]);
  await expect(branch(home, { folder: `${path}/nowhere` })).rejects.toThrow('is not a folder');
  await expect(branch(home, { folder: '' })).rejects.toThrow('is not a folder');
});

test('a mode that bypasses permissions is not handed on as the mode to start in', async () => {
  expect((await branch(store().session({ permissionMode: 'bypassPermissions' }))).text).not.toContain('"permission-mode"');
});

test('an empty session is refused', async () => {
  await expect(branch(written((t) => t.name('nothing')))).rejects.toThrow('no conversation to branch');
});

test('a branch that cannot be finished leaves nothing, and takes away what a killed one left', async () => {
  const home = written(talk);
  const folder = dirname(home.last.path);
  const catalog = await catalogOf(home);
  const plan = await planBranch(catalog, await assessed(home));
  writeFileSync(`${folder}/.reprise.99999999-abc.tmp`, 'half a branch');
  writeFileSync(home.last.path, home.last.text().slice(0, 600));
  await expect(runBranch(catalog, plan)).rejects.toThrow('no branch was made');
  expect(readdirSync(folder)).toEqual([`${home.last.id}.jsonl`]);
});
