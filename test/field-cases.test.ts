import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { slugOf } from '../src/claude/home.ts';
import { listingLines } from '../src/text/listing.ts';
import { lineWidth } from '../src/text/width.ts';
import { assessed, catalogOf, titles } from './support/catalog.ts';
import { reprise } from './support/run.ts';
import { store } from './support/store.ts';

// Conditions that people have reported in real stores, each on generated input.

const DAY = 86_400_000;
const filler = (bytes) => (t) => t.call('Bash', {}).result('x'.repeat(bytes));
const written = (rows, spec) => store().session({ state: 'empty', ...spec }, rows);

describe('folders', () => {
  test.each([
    ['a.b', 'a_b'],
    ['日本語', '中国語'],
  ])('%s and %s share a project folder, and stay apart when listed and purged', async (one, other) => {
    const home = store().session({ name: 'one', project: one }).session({ name: 'other', project: other });
    const [first, second] = home.sessions;
    expect(dirname(first.path)).toBe(dirname(second.path));
    expect(await titles(home, `project:${one}`)).toEqual(['one']);
    await reprise(home, 'purge', 'one', '--yes');
    expect([existsSync(first.path), existsSync(second.path)]).toEqual([false, true]);
  });

  test('a slug that was cut and given a hash is found, and matched to its folder', async () => {
    const home = store();
    const project = home.project(`${'a'.repeat(120)}/${'b'.repeat(120)}`);
    const slug = `${slugOf(project.path).slice(0, 200)}-otherhash`;
    home.add({ project, slug, before: (t) => t.set({ cwd: '/first' }).prompt('a').reply('b').set({ cwd: project.path }) });
    expect((await assessed(home)).cwd).toBe(project.path);
  });

  test('C:\\ and c:\\ are one project, shown intact', async () => {
    const home = store();
    for (const cwd of ['C:\\src\\api', 'c:\\src\\api']) home.add({ slug: slugOf(cwd), before: (t) => t.set({ cwd }) });
    expect((await catalogOf(home)).sessions.map(({ project }) => project)).toEqual(['C:\\src\\api', 'C:\\src\\api']);
  });

  test('a session whose folder was renamed or removed is found, and resuming says so and offers a way on', async () => {
    const home = store().session({ name: 'moved', reply: 'needle' });
    renameSync(home.last.cwd, `${home.last.cwd}-new`);
    expect(await titles(home, 'needle is:missing')).toEqual(['moved']);
    expect(await reprise(home, 'resume', 'moved')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--in') });
    await reprise(home, 'resume', 'moved', '--in', `${home.last.cwd}-new`);
    expect(home.launches()).toMatchObject([{ cwd: `${home.last.cwd}-new` }]);
  });

  test('a session that changed folder resumes in the one that it is filed under', async () => {
    const home = store().session({}, (t) => t.set({ cwd: '/tmp' }).prompt('Elsewhere').reply('Yes'));
    expect((await assessed(home)).cwd).toBe(home.last.cwd);
  });

  test('a linked project folder is followed once, and a dangling or looping link costs nothing else', async () => {
    const home = store().session({ name: 'inside' }).session({ name: 'outside', project: 'far' });
    const projects = join(home.claudeDir, 'projects');
    renameSync(dirname(home.last.path), join(home.root, 'far'));
    const links = {
      a: join(home.root, 'far'),
      b: join(home.root, 'far'),
      c: dirname(home.sessions[0].path),
      d: '/nowhere',
      e: 'e',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(projects, name));
    expect((await titles(home)).sort()).toEqual(['inside', 'outside']);
  });

  test('CLAUDE_CONFIG_DIR moves the store for listing, settings, resuming and purging', async () => {
    const home = store().session({ name: 'moved' }).settings({ cleanupPeriodDays: 3 });
    const env = { CLAUDE_CONFIG_DIR: join(home.home, 'work-claude') };
    renameSync(home.claudeDir, env.CLAUDE_CONFIG_DIR);
    expect((await reprise(home, 'list', '--json', { env })).json).toMatchObject([{ flags: ['expiring', 'named'] }]);
    await reprise(home, 'resume', 'moved', { env });
    expect(home.launches()).toMatchObject([{ env }]);
    expect((await reprise(home, 'purge', 'moved', '--yes', { env })).exitCode).toBe(0);
    expect((await reprise(home, 'list', '--json', { env })).json).toEqual([]);
  });
});

describe('what counts as a session', () => {
  test("the files do, whatever Claude Code's own index or their rows say", async () => {
    const home = store().session({ name: 'real', before: (t) => t.row({ type: 'queue-operation', sessionId: 'another' }) });
    writeFileSync(join(dirname(home.last.path), 'sessions-index.json'), '{"entries":[{"sessionId":"ghost"}]}');
    expect((await catalogOf(home)).sessions).toMatchObject([{ id: home.last.id, cwd: home.last.cwd }]);
  });

  test('a file of title rows is not offered as a conversation', async () => {
    const home = written((t) => t.name('hollow').aiTitle('Hollow'));
    expect([await titles(home), await titles(home, 'is:empty')]).toEqual([[], ['hollow']]);
    expect((await reprise(home, 'resume', 'hollow')).exitCode).toBe(2);
  });

  test('a transcript that shrank to its title rows has no conversation left', async () => {
    const home = store().session({ name: 'shrunk', reply: 'needle' });
    await (await catalogOf(home)).close();
    truncateSync(home.last.path, home.last.text().indexOf('\n') + 1);
    expect([await titles(home, 'needle is:empty'), await titles(home, 'is:empty')]).toEqual([[], ['shrunk']]);
  });

  test('side files move with a session, and left behind they are no session', async () => {
    const home = store().session({ name: 'parent' });
    home.last.subagent('finished');
    await reprise(home, 'purge', 'parent', '--yes');
    expect(existsSync(home.last.folder)).toBe(false);
    await reprise(home, 'undo');
    rmSync(home.last.path);
    expect([existsSync(home.last.folder), (await catalogOf(home)).sessions]).toEqual([true, []]);
  });

  test('one id in two project folders is listed twice, and a change names both', async () => {
    const home = store().session({ name: 'twice' });
    const copy = join(home.claudeDir, 'projects/-other', `${home.last.id}.jsonl`);
    mkdirSync(dirname(copy));
    copyFileSync(home.last.path, copy);
    expect((await catalogOf(home)).sessions.map(({ flags }) => flags)).toEqual([['named'], ['named']]);
    expect(await reprise(home, 'purge', home.last.id, '--yes')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(copy),
    });
  });

  test('a copy that was set aside can be found, and does not make its session a fork', async () => {
    const home = store().session({ name: 'original' });
    const aside = home.last.path.replace('.jsonl', '.orphaned-1700000000-x.jsonl');
    renameSync(home.last.path, aside);
    copyFileSync(aside, home.last.path);
    expect([(await titles(home)).length, (await assessed(home)).parentId]).toEqual([2, null]);
  });

  test('a headless run is marked, and resumed by its id', async () => {
    const home = store().session({ name: 'nightly', headless: true });
    expect(await titles(home, 'is:headless')).toEqual(['nightly']);
    await reprise(home, 'resume', 'nightly');
    expect(home.launches()[0].argv).toContain(home.last.id);
  });
});

describe('titles', () => {
  test('the last name counts, wherever it lies', async () => {
    const home = store().session({ name: 'first' }, (t) => filler(200_000)(filler(200_000)(t).name('buried')));
    expect(await titles(home, 'buried')).toEqual(['buried']);
  });

  test.each([
    ['a caveat', (t) => t.user('<local-command-caveat>Caveat: …</local-command-caveat>', { isMeta: true })],
    ['an unmarked caveat', (t) => t.user('Caveat: The messages below were generated by the user while running local commands.')],
    [
      'a built-in command',
      (t) => t.user('<command-name>/model</command-name>').user('<local-command-stdout>Set</local-command-stdout>'),
    ],
    ['a skill', (t) => t.command('/review', 'the diff').reply('Looks fine')],
    ['a shell escape', (t) => t.user('<bash-input>ls</bash-input>').user('<bash-stdout>a</bash-stdout>')],
    ['a reminder', (t) => t.user('<system-reminder>Rules</system-reminder>')],
    ["a teammate's message", (t) => t.user('<teammate-message teammate_id="lead">Go</teammate-message>')],
    ['a compaction summary', (t) => t.compact('This session is being continued')],
  ])('%s does not become the title', async (_, before) => {
    expect(await titles(store().session({ before, prompt: 'What I typed' }))).toEqual(['What I typed']);
  });

  test("an editor's tags are dropped, and other markup is kept", async () => {
    const blocks = ['<ide_opened_file>a.ts</ide_opened_file>', '<ide_selection>x</ide_selection> <div> is broken'];
    expect(await titles(written((t) => t.prompt(blocks.map((text) => ({ type: 'text', text })))))).toEqual(['<div> is broken']);
  });

  test("with nothing typed, a command's arguments serve, and then the reply", async () => {
    expect(await titles(written((t) => t.command('/fix', 'the login bug').reply('Fixed')))).toEqual(['the login bug']);
    expect(
      await titles(written((t) => t.command('/model', 'opus', { local: true }).command('/review', '').reply('Two problems'))),
    ).toEqual(['Two problems']);
  });

  test('a summary titles only the session that holds its last row', async () => {
    const home = store().session({ prompt: 'Described', age: '1h' });
    const leafUuid = home.last.rows().findLast(({ type }) => type === 'assistant').uuid;
    home.add({ prompt: 'Host', age: '1m', before: (t) => t.row({ type: 'summary', summary: 'Foreign', leafUuid }) });
    expect(await titles(home)).toEqual(['Host', 'Foreign']);
    home.last.append((t) => t.row({ type: 'summary', summary: 'Own', leafUuid: t.leaf }).prompt('More'));
    expect(await titles(home)).toEqual(['Own', 'Foreign']);
  });

  test('wide titles are cut between characters, to the same width', async () => {
    const home = store()
      .session({ title: '請求書👨‍👩‍👧の'.repeat(30), project: '日本語' })
      .session({ title: 'x'.repeat(199) });
    const rows = (await catalogOf(home)).sessions.map((session) => ({ session }));
    for (let columns = 50; columns < 70; columns++) {
      for (const line of listingLines(rows, { now: 0, columns })) {
        expect(lineWidth(line)).toBeOneOf([columns, columns - 1]);
        expect(line.map(({ text }) => text).join('')).toMatch(/(x|請|求|書|の|👨‍👩‍👧)…$/u);
      }
    }
  });
});

describe('text', () => {
  test.each(['端数', '🎉', 'ﾃｽﾄ'])('%s is found inside text without spaces', async (word) => {
    expect(await titles(store().session({ name: 'a', reply: '消費税の端数処理🎉をテストした' }), word)).toEqual(['a']);
  });

  test('half a surrogate pair is listed, searched and printed as valid text', async () => {
    const home = store().session({ state: 'deferred', prompt: 'cut \ud83d here', input: { command: '\ud83d' } });
    const { stdout, json } = await reprise(home, 'list', 'here', '--json');
    expect(stdout).not.toMatch(/\\ud83d/);
    expect(json).toMatchObject([{ title: 'cut \ufffd here' }]);
  });
});

describe('damage and size', () => {
  test('a 22 MB line loses neither the session nor the rows after it', async () => {
    const home = store().session({ name: 'huge' }, (t) => filler(22e6)(t).reply('afterwards'));
    expect(await assessed(home)).toMatchObject({
      state: 'idle',
      flags: ['named'],
      bytes: expect.toSatisfy((bytes) => bytes > 22e6),
    });
    expect(await titles(home, 'afterwards')).toEqual(['huge']);
  });

  test('a last line cut short is reported, and every whole row is used', async () => {
    const home = store().session({ state: 'failed' }, (t) => t.raw('{"type":"user","mess'));
    expect(await assessed(home)).toMatchObject({ state: 'failed', flags: ['damaged'], damage: 'Its last line is cut short.' });
  });

  test('NUL bytes are reported, and time and state come from the true end', async () => {
    const home = store().session({ age: '2d' });
    appendFileSync(home.last.path, `{"parentUuid":null,"attachment":{"type":"cut${'\0'.repeat(9000)}`);
    appendFileSync(home.last.path, store().session({ state: 'cancelled' }).last.text());
    const { state, updatedAt, damage } = await assessed(home);
    expect([state, Date.now() - updatedAt < DAY]).toEqual(['cancelled', true]);
    expect(damage).toMatch(/1 damaged row.*NUL bytes/);
  });

  test('a file of nothing but damage is not called empty, so that clean spares it', async () => {
    expect((await assessed(written((t) => t.raw('not json\n')))).flags).toEqual(['damaged']);
  });

  test('a parent that was never written hides nothing, and a compaction summary is no prompt', async () => {
    const home = store().session({ name: 'a' }, (t) =>
      t.compact('summarytext').prompt('recent', { parentUuid: 'never-written' }),
    );
    expect(await assessed(home)).toMatchObject({ state: 'interrupted', facts: { turns: 2 } });
    expect([await titles(home, 'recent'), await titles(home, 'summarytext')]).toEqual([['a'], []]);
  });

  test('earlier rows that were appended again are not more turns', async () => {
    const home = store().session({}, (t) => t.prompt('Second').reply('Yes').row(t.rows[0]).prompt('Third').reply('Yes'));
    expect((await assessed(home)).facts.turns).toBe(3);
  });
});

describe('rows built to hurt', () => {
  const deep = (levels) => `${'['.repeat(levels)}${']'.repeat(levels)}`;
  const marker = `{"type":"attachment","attachment":{"type":"hook_deferred_tool","toolUseID":"t","toolName":"X","toolInput":${deep(20_000)}}}\n`;

  test.each([
    ['an endless path', (t) => t.relocated('/a'.repeat(8000))],
    ['the longest path', (t) => t.relocated('/a'.repeat(2000)).defer('mcp__x__y', {})],
    ['a bottomless input', (t) => t.raw(marker)],
    ['endless combining marks', (t) => t.prompt(`a${'\u0301\u0316'.repeat(500_000)} needle`)],
  ])('%s costs no other answer', async (_, rows) => {
    const home = store().session({ reply: 'needle' }).session({ reply: 'needle' }, rows);
    expect((await reprise(home, 'list', 'needle', '--json')).json).toHaveLength(2);
    expect((await reprise(home, 'show', home.last.id)).exitCode).toBe(0);
  });
});

describe('time and state', () => {
  test('a copy of its marker, appended later, does not bring back a call that has run', async () => {
    const home = store().session({ state: 'deferred', age: '2d' });
    const copy = home.last.text();
    home.last.append((t) => t.result('Deployed').reply('Done'));
    appendFileSync(home.last.path, copy);
    expect(await assessed(home)).toMatchObject({ state: 'idle', updatedAt: expect.toSatisfy((at) => Date.now() - at < DAY) });
  });

  test('untimed rows do not make a session new, but do put off the sweep', async () => {
    const home = store().session({ name: 'new', age: '1d' }).session({ name: 'old', age: '25d' });
    expect(await titles(home, 'is:expiring')).toEqual(['old']);
    home.last.append((t) => t.name('old').permissionMode('plan'));
    expect([await titles(home), await titles(home, 'is:expiring')]).toEqual([['new', 'old'], []]);
  });

  test('cleanupPeriodDays: 0 does not mean for ever, and doctor warns of it', async () => {
    const home = store().session().settings({ cleanupPeriodDays: 0 });
    const { expiresAt, modifiedAt } = await assessed(home);
    expect(expiresAt - modifiedAt).toBeCloseTo(30 * DAY);
    expect((await reprise(home, 'doctor')).stdout).toContain('does not mean "keep for ever"');
  });

  test("a deferred call is not an interruption, and has its tool's name", async () => {
    const { json } = await reprise(store().session({ state: 'deferred', reason: 'Needs a look' }), 'list', '--json');
    expect(json).toMatchObject([{ state: 'deferred', pending: { tool: 'Bash', reason: 'Needs a look' } }]);
  });

  test('a running session is neither resumed nor purged, and a branch is offered', async () => {
    const home = store().session({ name: 'busy' });
    home.last.live();
    expect(await reprise(home, 'resume', 'busy')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('reprise branch'),
    });
    expect((await reprise(home, 'purge', 'busy', '--yes')).exitCode).toBe(2);
    expect([existsSync(home.last.path), home.launches()]).toEqual([true, []]);
  });
});
