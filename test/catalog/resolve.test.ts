import { expect, test } from 'vitest';
import { resolveExactly, resolveLikeliest } from '../../src/catalog/resolve.ts';
import { catalogOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

test('a session is named by its id, a prefix of six, its name in any case, its title or its path', async () => {
  const home = store().session({ title: 'Other work' }).session({ name: 'Auth' });
  const { id, path } = home.last;
  const catalog = await catalogOf(home);
  for (const text of [id, id.slice(0, 6), 'auth', path]) expect(resolveExactly(catalog, text).id).toBe(id);
  expect(resolveExactly(catalog, 'other work').id).toBe(home.sessions[0].id);
  for (const text of [id.slice(0, 5), 'aut', '']) expect(() => resolveExactly(catalog, text)).toThrow('No session');
});

test('a repeated name is guessed for opening, and never for changing', async () => {
  const home = store()
    .session({ name: 'auth', project: 'web' })
    .session({ name: 'auth', age: '2d' })
    .session({ name: 'auth', age: '1d' });
  const here = await catalogOf(home, { cwd: home.last.cwd });
  expect(resolveLikeliest(here, 'auth')).toMatchObject({
    session: { id: home.last.id },
    note: expect.stringContaining('newest in this repository'),
  });
  expect(() => resolveExactly(here, 'auth')).toThrow('any of 3 sessions');
  const elsewhere = await catalogOf(home);
  expect(() => resolveLikeliest(elsewhere, 'auth')).toThrow('any of 3 sessions');
});

test('an id prefix that two sessions share is never guessed', async () => {
  const catalog = await catalogOf(store().session({ id: 'abcdef-1' }).session({ id: 'abcdef-2' }));
  expect(() => resolveLikeliest(catalog, 'abcdef')).toThrow('any of 2 sessions');
});

test('the empty session that /clear leaves does not take over its name', async () => {
  const home = store().session({ name: 'auth', age: '1h' });
  home.add({ name: 'auth', state: 'empty' }, (t) => t.prompt('<command-name>/clear</command-name>'));
  expect(resolveExactly(await catalogOf(home), 'auth').id).toBe(home.sessions[0].id);
});
