import { expect, test } from 'vitest';
import { search, searchLabels, snippetsOf } from '../../src/catalog/search.ts';
import { parseQuery } from '../../src/session/query.ts';
import { catalogOf, titles } from '../support/catalog.ts';
import { store } from '../support/store.ts';

test('an exact name comes first, then titles, then text, then typos, and newer wins ties', async () => {
  const home = store()
    .session({ title: 'A webhok typo', age: '1m' })
    .session({ title: 'In the text', reply: 'The Webhook failed.', age: '2m' })
    .session({ title: 'Older webhook', age: '4h' })
    .session({ title: 'Newer webhook', age: '3h' })
    .session({ name: 'Webhook', age: '9d' })
    .session({ title: 'Unrelated' });
  expect(await titles(home, 'webhook')).toEqual(['Webhook', 'Newer webhook', 'Older webhook', 'In the text', 'A webhok typo']);
  const quick = searchLabels(await catalogOf(home), parseQuery('webhook'));
  expect(quick.map(({ session }) => session.title)).toEqual(['Webhook', 'Newer webhook', 'Older webhook']);
});

test.each(['migartion', 'migraton', 'migrration', 'nigration', 'qeue', 'qeuue', 'biling', 'feat/retyr'])(
  '%s is forgiven',
  async (word) => {
    const home = store()
      .session({ name: 'queue-migration', project: 'billing', gitBranch: 'feat/retry' })
      .session({ name: 'other' });
    expect(await titles(home, word)).toEqual(['queue-migration']);
  },
);

test.each([
  ['is:failed', ['b']],
  ['is:failed,deferred', ['b', 'c']],
  ['is:attention not:is:failed', ['c']],
  ['project:BILL', ['b']],
  ['branch:fix', ['a']],
  ['file:auth.ts', ['a']],
  ['not:file:auth.ts', ['b', 'c']],
  ['tool:bash', ['c']],
  ['older:1d', ['c']],
  ['newer:2h', ['a']],
  ['larger:50kb', ['b']],
  ['https://github.com/o/r/pull/12/files', ['a']],
  ['https://github.com/o/r/pull/1', []],
  ['"green apple"', ['a']],
  ['apple green', ['a', 'b']],
  ['ＡＰＰＬＥ　not:"green apple"', ['b']],
  ['tooloutput', []],
  ['file:read.ts', []],
])('%s', async (query, expected) => {
  const home = store()
    .session({ name: 'a', gitBranch: 'fix/login', reply: 'A green apple.' }, (t) =>
      t
        .prLink('https://github.com/o/r/pull/12')
        .call('Read', { file_path: '/read.ts' })
        .result('')
        .call('Edit', { file_path: '/src/auth.ts' })
        .result('tooloutput')
        .reply('Edited.'),
    )
    .session({ name: 'b', state: 'failed', project: 'billing', age: '5h', prompt: `The apple is green. ${'x'.repeat(60_000)}` })
    .session({ name: 'c', state: 'deferred', age: '2d' });
  expect(await titles(home, query)).toEqual(expected);
});

test('a phrase does not span two messages', async () => {
  expect(await titles(store().session({ name: 'a', prompt: 'green', reply: 'apple' }), '"green apple"')).toEqual([]);
});

test('a snippet shows the original text around the word', async () => {
  const reply = `${'ﬁller '.repeat(40)}Verify the\nWebhook HMAC first.`;
  const catalog = await catalogOf(store().session({ name: 'a', reply }));
  const hits = await search(catalog, parseQuery('hmac'));
  expect(snippetsOf(catalog, hits)).toEqual(['…ﬁller Verify the Webhook HMAC first.']);
});

test('an id matches by its start, and not by a chance word in it', async () => {
  const home = store().session({ name: 'x', id: '0123face-beef-4000-8000-000000000000' });
  expect([await titles(home, '0123'), await titles(home, 'beef')]).toEqual([['x'], []]);
});
