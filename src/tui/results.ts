import type { Catalog } from '../catalog/catalog.ts';
import { inScope, type Scope } from '../catalog/scope.ts';
import { type Hit, needsText, search, searchLabels, snippetsOf } from '../catalog/search.ts';
import { isQuietRun } from '../session/filter.ts';
import { folderName } from '../session/place.ts';
import { parseQuery, type Query, wordsOf } from '../session/query.ts';
import { largestFirst, type Session } from '../session/session.ts';

/** What the user has asked the list to show. A change replaces the object. */
export interface Criteria {
  query: string;
  scope: Scope;
  attention: boolean;
  bySize: boolean;
  grouped: boolean;
  /** The ids of the runs decided here, which stay listed so that their result can be seen. */
  decided: string[];
}

/** One line of the list. */
export type Row =
  | { kind: 'session'; session: Session; typo: boolean }
  | { kind: 'snippet'; text(): string }
  | { kind: 'project'; path: string | null; count: number };

export interface Results {
  criteria: Criteria;
  rows: Row[];
  matches: number;
  words: string[];
  errors: string[];
  /** The whole store has been searched, conversations included. */
  final: boolean;
}

/** The store as a whole, within the scope. */
export interface Overview {
  now: number;
  complete: boolean;
  progress: Catalog['progress'];
  /** Every session, in any scope. */
  sessions: Session[];
  total: number;
  bytes: number;
  attention: number;
  quietRuns: number;
  lost: number;
  /** Named or deferred sessions that the sweep will soon take. */
  expiring: Session[];
  problems: number;
  /** The first file, of settings for instance, that the states had to do without. */
  unusable: string | undefined;
  scopeLabel: string;
  store: string;
  home: string;
}

export function overviewOf(catalog: Catalog, { scope, decided }: Criteria): Overview {
  const { sessions, complete, progress, host } = catalog;
  const scoped = inScope(catalog, scope).filter(({ flags }) => !flags.includes('empty'));
  const here = scope === 'all' ? undefined : catalog.survey.places.of(host.cwd);
  return {
    now: host.now(),
    complete,
    progress,
    sessions,
    total: scoped.length,
    bytes: scoped.reduce((sum, { bytes }) => sum + bytes, 0),
    attention: scoped.filter(({ attention }) => attention).length,
    quietRuns: scoped.filter((session) => isHidden(session, decided)).length,
    lost: sessions.filter(({ flags }) => flags.includes('was-open')).length,
    expiring: complete
      ? sessions.filter(({ name, pending, flags }) => (name || pending) && flags.includes('expiring') && !flags.includes('empty'))
      : [],
    problems: catalog.storeProblems.length,
    unusable: catalog.survey.problems[0]?.path,
    scopeLabel: here ? `${scope} ${scope === 'worktree' ? here.label : folderName(here.project)}` : 'all projects',
    store: catalog.home.projects,
    home: host.env.HOME ?? '/',
  };
}

/** What names, titles and filters settle at once. */
export function quickResults(catalog: Catalog, criteria: Criteria): Results {
  const query = parseQuery(criteria.query);
  const hits = searchLabels(catalog, query, candidates(catalog, criteria, query));
  return arrange(catalog, criteria, hits, catalog.complete && !needsText(query));
}

export async function fullResults(catalog: Catalog, criteria: Criteria, signal: AbortSignal): Promise<Results> {
  const [query, { complete }] = [parseQuery(criteria.query), catalog];
  return arrange(catalog, criteria, await search(catalog, query, candidates(catalog, criteria, query), signal), complete);
}

function candidates(catalog: Catalog, { scope, attention, decided }: Criteria, { terms, errors }: Query): Session[] {
  // Leaving out a mistyped filter would widen the match.
  if (errors.length > 0) return [];
  const sessions = inScope(catalog, scope);
  if (attention) return sessions.filter((session) => session.attention);
  return terms.length > 0 ? sessions : sessions.filter((session) => !isHidden(session, decided));
}

function isHidden(session: Session, decided: string[]): boolean {
  return isQuietRun(session) && !decided.includes(session.id);
}

function arrange(catalog: Catalog, criteria: Criteria, hits: Hit[], final: boolean): Results {
  if (criteria.bySize) hits.sort((a, b) => largestFirst(a.session, b.session));
  const groups = new Map<string | null, Hit[]>();
  for (const hit of hits) {
    const project = criteria.grouped ? hit.session.project : null;
    if (!groups.get(project)?.push(hit)) groups.set(project, [hit]);
  }
  const rows: Row[] = [];
  for (const [path, members] of groups) {
    if (criteria.grouped) rows.push({ kind: 'project', path, count: members.length });
    for (const hit of members) {
      rows.push({ kind: 'session', session: hit.session, typo: Boolean(hit.typo) });
      if (hit.textWord !== undefined) rows.push(snippetRow(catalog, hit));
    }
  }
  const query = parseQuery(criteria.query);
  return { criteria, rows, matches: hits.length, words: wordsOf(query), errors: query.errors, final };
}

/** Only the snippets that come into view are read. */
function snippetRow(catalog: Catalog, hit: Hit): Row {
  let known: string | undefined;
  return { kind: 'snippet', text: () => (known ??= snippetsOf(catalog, [hit])[0] ?? '') };
}
