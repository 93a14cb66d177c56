import { Catalog } from '../../src/catalog/catalog.ts';
import { search } from '../../src/catalog/search.ts';
import type { Host } from '../../src/session/host.ts';
import { parseQuery } from '../../src/session/query.ts';
import { REPRISE } from './run.ts';
import type { Store } from './store.ts';

export function hostOf(store: Store, { env, ...rest }: Partial<Host> = {}): Host {
  return { env: { ...store.env, ...env }, cwd: store.home, entry: REPRISE, now: Date.now, ...rest };
}

/** The store, read in this process. */
export async function catalogOf(store: Store, host: Partial<Host> = {}) {
  const catalog = new Catalog(hostOf(store, host));
  await catalog.refresh();
  return catalog;
}

/** The session that was added last, as reprise sees it. */
export async function assessed(store: Store, host: Partial<Host> = {}) {
  const session = (await catalogOf(store, host)).sessions.find(({ id }) => id === store.last.id);
  if (!session) throw new Error(`${store.last.path} is not listed.`);
  return session;
}

/** The titles that a query finds, in order. */
export async function titles(source: Store | Catalog, query = '') {
  const catalog = source instanceof Catalog ? source : await catalogOf(source);
  return (await search(catalog, parseQuery(query))).map(({ session }) => session.title);
}
