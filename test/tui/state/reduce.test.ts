import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstState } from '../../../src/cli/first-screen.ts';
import { lineWidth } from '../../../src/text/width.ts';
import { BINDINGS, bindingsOf, MENU, type Screen } from '../../../src/tui/bindings.ts';
import { quickResults } from '../../../src/tui/results.ts';
import { fieldOf } from '../../../src/tui/state/field.ts';
import { selectedSession, targets, withResults } from '../../../src/tui/state/list.ts';
import { mustWait, reduce } from '../../../src/tui/state/reduce.ts';
import type { Mode, State, Step } from '../../../src/tui/state/state.ts';
import { screenView } from '../../../src/tui/views/screen.ts';
import { catalogOf } from '../../support/catalog.ts';
import { store } from '../../support/store.ts';

const keyOf = (name: string) => ([...name].length === 1 ? { name, text: name } : { name });
const press = (state: State, ...names: string[]) =>
  names.reduce<Step>((step, name) => reduce(step.state, keyOf(name)), { state });
const dialog = { title: 'Title', body: [[{ text: '長い文章 '.repeat(90) }]], scroll: 0 };

async function start() {
  const home = store().session({ name: 'one', age: '1m' }).session({ name: '二番目', age: '2m' });
  const catalog = await catalogOf(home.session({ name: 'three', age: '3m', project: 'api', state: 'failed' }));
  return { home, catalog, state: firstState(catalog, { query: '', here: false }, { columns: 80, rows: 24 }) };
}

test('no key means two things on one screen, and no letter does in the menu', () => {
  for (const screen of Object.keys(BINDINGS) as Screen[]) {
    const screens = [...new Set<Screen>([screen, 'everywhere'])];
    const keys = screens.flatMap((name) => bindingsOf(name).flatMap(([, { keys }]) => keys));
    expect(new Set(keys).size, screen).toBe(keys.length);
  }
  expect(new Set(MENU.map(([, { letter }]) => letter)).size).toBe(MENU.length);
});

test('Esc clears the marks, then the query, then leaves', async () => {
  const { state } = press((await start()).state, 'tab', 'o');
  expect(press(state, 'esc').state).toMatchObject({ marks: new Set(), query: { text: 'o' } });
  expect(press(state, 'esc', 'esc')).toEqual({ state: expect.objectContaining({ query: fieldOf('') }) });
  expect(press(state, 'esc', 'esc', 'esc').request).toEqual({ kind: 'leave' });
});

test('→ opens the menu only at the end of the query, and ? only on an empty one', async () => {
  const { state } = await start();
  expect(press(state, '?').state.mode.kind).toBe('menu');
  expect(press(state, 'a', '?').state.query.text).toBe('a?');
  expect(press(state, 'a', 'left', 'right').state.mode.kind).toBe('list');
  expect(press(state, 'a', 'right').state.mode.kind).toBe('menu');
});

test('the menu acts by letter or by arrows, and says why an action does not apply', async () => {
  const { state } = await start();
  expect(press(state, '?', 'x').request).toEqual({ kind: 'act', action: 'purge' });
  expect(press(state, '?', 'down', 'enter').request).toEqual({ kind: 'act', action: 'read' });
  expect(press(state, '?', 'w')).toEqual({
    state: expect.objectContaining({ notice: { text: 'Cannot wake a stalled subagent: none has stalled.', tone: 'problem' } }),
  });
});

test('bulk actions take the marked rows, else the selected one', async () => {
  const { state } = await start();
  const titles = (...keys: string[]) => targets(press(state, ...keys).state).map(({ title }) => title);
  expect(titles('down')).toEqual(['二番目']);
  expect(titles('tab', 'down', 'tab')).toEqual(['one', 'three']);
});

test('the selection stays on its session while rows move', async () => {
  const { home, catalog, state } = await start();
  const moved = press(state, 'down').state;
  home.session({ name: 'newest', age: '1s' });
  await catalog.refresh();
  const after = withResults(moved, quickResults(catalog, moved.criteria));
  expect([after.at, selectedSession(after)?.title]).toEqual([2, '二番目']);
});

test('an action waits for rows drawn for the current query; typing never does', async () => {
  const { state } = await start();
  const typed = press(state, 't').state;
  expect(mustWait(state, keyOf('enter'), true)).toBe(false);
  expect(mustWait(state, keyOf('enter'), false)).toBe(true);
  expect(mustWait(typed, keyOf('enter'), true)).toBe(true);
  expect(mustWait(typed, keyOf('h'), false)).toBe(false);
});

test('while the store is being read, a row that was seen can be opened but not purged', async () => {
  const { state } = await start();
  const reading = { ...state, overview: { ...state.overview, complete: false }, results: { ...state.results, final: false } };
  expect(mustWait(reading, keyOf('enter'), true)).toBe(true);
  expect(mustWait({ ...reading, anchored: true }, keyOf('enter'), true)).toBe(false);
  expect(mustWait({ ...reading, anchored: true }, keyOf('ctrl+x'), true)).toBe(true);
});

test('only y confirms, and Enter does nothing on a card', async () => {
  const { state } = await start();
  const on = (screen: 'confirm' | 'card', key: string) =>
    press({ ...state, mode: { kind: 'choice', screen, ...dialog, choices: [], at: 0, labels: { override: '' } } }, key).request;
  expect(on('confirm', 'y')).toEqual({ kind: 'answer', command: 'yes' });
  expect(on('confirm', 'enter')).toEqual({ kind: 'answer', command: 'back' });
  expect([on('confirm', 'x'), on('card', 'enter'), on('card', 'o')]).toEqual([undefined, undefined, undefined]);
});

test('in the editor, \\ Enter and ^J break the line', async () => {
  const mode: Mode = { kind: 'input', screen: 'editor', ...dialog, field: fieldOf('') };
  const step = press({ ...(await start()).state, mode }, 'a', '\\', 'enter', 'b', 'ctrl+j', 'c', 'enter');
  expect(step).toMatchObject({ state: { mode: { field: { text: 'a\nb\nc' } } }, request: { command: 'submit' } });
});

test('every screen fills any terminal exactly, whatever is pressed', async () => {
  const { catalog, state: first } = await start();
  const modes: Mode[] = [
    { kind: 'list' },
    { kind: 'menu', at: 0 },
    { kind: 'input', screen: 'editor', ...dialog, field: fieldOf('語 '.repeat(200)), error: 'Not that.' },
    { kind: 'choice', screen: 'choice', ...dialog, choices: [{ id: 'a', keys: ['a'], label: '選択'.repeat(60) }], at: 0 },
  ];
  const keys = fc.array(fc.constantFrom('up', 'down', 'pagedown', 'tab', 'left', 'right', '語', 'g', 's', 'e', 'ctrl+t', 'esc'));
  const size = fc.record({ columns: fc.integer({ min: 1, max: 220 }), rows: fc.integer({ min: 1, max: 60 }) });
  const property = fc.property(size, fc.constantFrom(...modes), keys, (size, mode, keys) => {
    const { state } = press({ ...first, size, mode }, ...keys);
    const { lines } = screenView(withResults(state, quickResults(catalog, state.criteria)));
    expect(lines).toHaveLength(size.rows);
    expect(Math.max(...lines.map(lineWidth))).toBeLessThanOrEqual(size.columns);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
