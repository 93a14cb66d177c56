import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { anchored } from '../../src/text/painted.ts';
import { columnsFor, sessionRow } from '../../src/text/row.ts';
import { paint } from '../../src/text/span.ts';
import { drop, lineWidth, width } from '../../src/text/width.ts';
import { catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

test('rows are exactly as wide as the list, whatever their script', async () => {
  const home = store()
    .session({ name: '請求書の端数処理🙂'.repeat(9), project: '会計' })
    .session({ state: 'failed', age: '2d' });
  const { sessions } = await catalogOf(home);
  for (let cells = 40; cells < 160; cells++) {
    const look = {
      columns: columnsFor(sessions, cells, cells % 2 === 0),
      now: Date.now(),
      words: [],
      selected: true,
      marked: true,
    };
    expect(sessions.map((session) => lineWidth(sessionRow(session, look)))).toEqual([cells, cells]);
  }
});

test('the quick ways to a width agree with string-width', () => {
  const unit = fc.constantFrom('a', ' ', '│', '語', 'か\u3099', 'ｶ', '한', 'e\u0301', '1\ufe0f\u20e3', '🙂', '👩‍👩‍👧', '🇯🇵', '…');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => width(text) === stringWidth(text)),
    { seed: 1 },
  );
});

test('dropping half a wide character leaves a space', () => {
  expect(paint(drop([{ text: 'a' }, { text: '日本' }], 2), 'none')).toBe(' 本');
});

test('the column is stated again after a symbol of uncertain width', () => {
  expect(anchored('▌ 語… x')).toBe('▌ \x1b[3G語… \x1b[7Gx');
});
