import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';
import { generate, WORD } from './store/generate.ts';

const shape = { count: 150, seed: 1, sizes: 'small' } as const;

test('a seed fixes the sessions of a generated store', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => generate(store(), { ...shape, seed }).sessions);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('reprise sees a generated store as the benchmark expects', async () => {
  const home = store();
  const { sessions, word } = generate(home, shape);
  const { json } = await reprise(home, 'list', '--json');
  const states = (list: { id: string; state: string }[]) =>
    Object.fromEntries(list.map(({ id, state }) => [id, state.replace('mid-tool', 'interrupted')]));
  expect(states(json)).toEqual(states(sessions.filter(({ state }) => state !== 'empty')));
  expect(home.sessions.filter(({ path }) => readFileSync(path).includes(WORD)).map(({ id }) => id)).toEqual([word.id]);
});
