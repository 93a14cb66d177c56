import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseQuery } from '../../src/session/query.ts';

test.each([
  ['Auth', { kind: 'word', text: 'auth', negated: false }],
  ['"Two  Words"', { kind: 'phrase', text: 'two  words' }],
  ['"still typing', { kind: 'phrase', text: 'still typing' }],
  ['project:"my app"', { kind: 'project', text: 'my app' }],
  ['"is:idle"', { kind: 'phrase', text: 'is:idle' }],
  ['std::vector', { kind: 'word', text: 'std::vector' }],
  ['ｉｓ：ｉｄｌｅ', { kind: 'is', values: ['idle'] }],
  ['is:tool_deferred_unavailable', { kind: 'is', values: ['unavailable'] }],
  ['not:older:1.5h', { kind: 'older', amount: 5_400_000, negated: true }],
  ['not:not:larger:10MB', { kind: 'larger', amount: 1e7, negated: false }],
  ['https://git.example/g/p/-/merge_requests/3#note', { kind: 'url', text: 'git.example/g/p/-/merge_requests/3' }],
])('%s', (text, term) => {
  expect(parseQuery(text)).toMatchObject({ terms: [term], errors: [] });
});

test.each([
  ['is:defered', 'is not a state or a flag'],
  ['is:idle,', 'is not a state or a flag'],
  ['older:7', 'such as 7d'],
  ['older:-1d', 'such as 7d'],
  ['larger:big', 'such as 10mb'],
  ['project:', 'needs a value'],
  ['project:" "', 'needs a value'],
  ['not:', 'needs a term'],
])('%s is an error, and no term', (text, message) => {
  expect(parseQuery(text)).toEqual({ terms: [], errors: [expect.stringContaining(message)] });
});

test('any text parses, and a term read back from its source is the same term', () => {
  const piece = fc.oneof(
    fc.constantFrom('not:', 'is:', 'idle', ',', 'older:', '7d', '"', ' ', '　', 'http://a/pull/1'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      for (const term of parseQuery(pieces.join('')).terms) expect(parseQuery(term.source).terms).toEqual([term]);
    }),
    { seed: 5, numRuns: 3000 },
  );
});
