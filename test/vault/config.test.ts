import { expect, test } from 'vitest';
import { contextFor } from '../../src/catalog/context.ts';
import { hostOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

const configOf = (content) => contextFor(hostOf(store().config(content))).config;

test.each(['{"maxAge":"2h"}', '\ufeff{\r\n\t"maxAge": "2 H"\r\n}\r\n'])('%j sets one key and leaves the defaults', (content) => {
  expect(configOf(content)).toMatchObject({ maxAge: 7_200_000, claudeCommand: 'claude' });
});

test.each([
  ['{"maxAge":3600}', 'maxAge must be a string with a number and s, m, h, d or w'],
  ['{"trashFor":"0d"}', 'trashFor must be more than zero'],
  ['{"staleafter":"1d"}', 'staleafter is not a setting'],
  ['{"claudeArgs":"--verbose"}', 'claudeArgs must be a list of strings'],
  ['{"maxAge":"2h",}', 'no comments or trailing commas'],
  ['[]', 'does not hold a JSON object'],
])('%s is refused: %s', (content, message) => {
  expect(() => configOf(content)).toThrow(message);
});
