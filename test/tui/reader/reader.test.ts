import { expect, onTestFinished, test } from 'vitest';
import { Transcript } from '../../../src/demo/transcript.ts';
import { paint } from '../../../src/text/span.ts';
import { lineWidth } from '../../../src/text/width.ts';
import { Reader, type ReaderOptions } from '../../../src/tui/reader/reader.ts';
import { store } from '../../support/store.ts';

/** Turns of seven lines each, heavy enough to fill several pages. */
function turns(count: number, t = new Transcript()) {
  for (let turn = 1; turn <= count; turn++) {
    t.prompt(`Question ${turn}.`).call('Bash', { command: `job ${turn}` });
    t.result(`secret-${turn}.\nok`, { details: { bulk: 'x'.repeat(20_000) } }).reply(`Answer ${turn}.`);
  }
  return t;
}

async function open(t: Transcript, options: Partial<ReaderOptions> = {}) {
  const reader = new Reader(store().write('session.jsonl', String(t)), { columns: 60, rows: 12, ...options });
  onTestFinished(() => reader.close());
  const look = async () => {
    const turn = await reader.selectedTurn();
    const lines = reader.view.lines.map((line) => paint(line, 'none'));
    const current = reader.view.lines.flat().flatMap(({ inverse, text }) => (inverse ? text : []));
    return { turn, lines, screen: lines.join('\n'), status: paint(reader.view.status, 'none'), current };
  };
  await look();
  return { reader, look };
}

test('it opens at the end, with calls folded and the last turn marked', async () => {
  const { lines, status } = await (await open(turns(30), { rows: 8 })).look();
  expect(lines.map((line) => line.replace(/ ─.*/, '').trimEnd())).toEqual([
    '  Answer 29.',
    '',
    '▌ you · turn 30',
    '▌ Question 30.',
    '▌',
    '▌ ▸ Bash job 30 · 2 lines',
    '▌',
    '▌ Answer 30.',
  ]);
  expect(status).toBe('turn 30 of 30 · end');
});

test('scrolling passes every line once, and stops at both ends', async () => {
  const { reader, look } = await open(turns(30));
  const whole = (await (await open(turns(30), { rows: 210 })).look()).lines;
  const bare = (line = '') => line.slice(2).replace(/ ─.*/, '');
  for (let top = 198; top >= -2; top--) {
    expect(bare((await look()).lines[0])).toBe(bare(whole[Math.max(0, top)]));
    reader.scroll(-1);
  }
  expect((await look()).status).toBe('turn 2 of 30 · top');
  for (let page = 0; page < 25; page++) reader.page(1);
  expect((await look()).status).toMatch(/end$/);
});

test('turn by turn, the selection reaches every turn of the live branch', async () => {
  const { reader, look } = await open(turns(30, turns(3).rewind(1)), { rows: 30 });
  for (const turn of [29, 28, 27, 26, 25, 24]) {
    reader.stepTurn(-1);
    expect(await look()).toMatchObject({ turn, screen: expect.stringContaining(`▌ Question ${turn}.`) });
  }
  reader.top();
  await look();
  reader.stepTurn(-1);
  expect((await look()).turn).toBe(1);
  reader.stepTurn(1);
  expect((await look()).turn).toBe(2);
});

test('unfolding shows input and result, and keeps the place', async () => {
  const { reader, look } = await open(turns(30));
  reader.top();
  const folded = await look();
  reader.toggleFold();
  expect((await look()).screen).toContain('▾ Bash job 1 · 2 lines\n▌ │ job 1\n▌ │ secret-1.');
  reader.toggleFold();
  expect(await look()).toEqual(folded);
});

test('an edit is a diff, and a failed or unanswered call says so', async () => {
  const t = new Transcript().prompt('go').call('Edit', { file_path: '/src/app/a.ts', old_string: 'a\nb', new_string: 'a\nc\nd' });
  t.result('ok').call('Bash', { command: 'false' }).result('no', { isError: true }).call('Bash', { command: 'sleep' });
  const { reader, look } = await open(t, { cwd: '/src/app', rows: 20 });
  expect((await look()).screen).toContain('Edit a.ts · +2 -1\n▌ ▸ Bash false · failed\n▌ ▸ Bash sleep · no result');
  reader.toggleFold();
  expect((await look()).screen).toContain('│   a\n▌ │ - b\n▌ │ + c\n▌ │ + d');
});

test('search reaches the whole conversation, opens the fold that hides a match, and wraps round', async () => {
  const { reader, look } = await open(turns(30));
  reader.search('SECRET-2');
  expect(await look()).toMatchObject({ turn: 29, current: ['secret-2'] });
  const visited = [];
  for (const direction of [1, 1, -1, -1] as const) {
    reader.stepMatch(direction);
    visited.push((await look()).turn);
  }
  expect(visited).toEqual([2, 20, 2, 29]);
  expect((await look()).status).toContain('continued from the end');
  reader.search('absent');
  expect(await look()).toMatchObject({ turn: 29, current: [], status: expect.stringContaining('no match for "absent"') });
});

test('a match is highlighted across a line break, in Japanese too', async () => {
  const { reader, look } = await open(
    new Transcript().prompt('認証の流れを見直してください').reply('please **verify the** signature'),
    { columns: 22 },
  );
  reader.search('the signature');
  expect((await look()).current.join('|')).toBe('the|signature');
  reader.search('してくだ');
  expect((await look()).current.join('|')).toBe('して|くだ');
});

test('it opens at the last mention of a word, or without one at the end', async () => {
  expect(await (await open(turns(30), { words: ['answer 4.'] })).look()).toMatchObject({ turn: 4, current: ['Answer 4.'] });
  expect((await (await open(turns(30), { words: ['absent'] })).look()).status).toBe('turn 30 of 30 · end');
});

test('at any size the screen is full, fits, and is safe', async () => {
  const nasty = '\x1b]0;title\x07\u202e日本語\ttext '.repeat(2000);
  const { reader, look } = await open(turns(2).prompt(nasty).call(nasty, { nasty }).result(nasty).reply(nasty));
  reader.toggleFold();
  for (const [columns, rows] of [
    [200, 50],
    [60, 13],
    [5, 2],
    [1, 1],
  ] as const) {
    reader.resize(columns, rows);
    reader.page(-3);
    expect((await look()).lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(reader.view.lines.map((line) => lineWidth(line) <= columns)).toEqual(Array(rows).fill(true));
  }
});

test('an empty session says so', async () => {
  const { reader, look } = await open(new Transcript());
  for (const act of [
    () => reader.top(),
    () => reader.stepTurn(-1),
    () => reader.page(1),
    () => reader.search('a'),
    () => reader.stepMatch(1),
  ]) {
    act();
    expect(await look()).toMatchObject({ turn: null, screen: expect.stringContaining('no conversation') });
  }
});
