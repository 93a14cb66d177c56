import type { Catalog } from '../catalog/catalog.ts';
import { search } from '../catalog/search.ts';
import type { Term } from '../session/query.ts';
import { type Session, STATES } from '../session/session.ts';
import { grouped } from '../text/units.ts';
import { totalBytes } from '../vault/trash/batch.ts';
import type { OnProgress } from './bulk.ts';
import { type Candidate, type Choice, gather, takeStock } from './purge/candidates.ts';
import { parseFilters, passesProjects } from './purge/filters.ts';
import { findLeftovers } from './purge/leftovers.ts';
import { whySpared } from './purge/spared.ts';
import { describePurge, type PurgePlan } from './purge.ts';

/** Every session passes this, and asking for `empty` keeps a search from hiding those that are. */
const EMPTY_TOO: Term = { kind: 'is', values: ['empty', ...STATES], negated: false, source: '' };

export interface ClutterGroup {
  project: string | null;
  bytes: number;
  candidates: Candidate[];
}

export interface Clutter {
  /** Largest first, as are the candidates of each. */
  groups: ClutterGroup[];
  candidates: Candidate[];
  /** A sentence about the sessions that would match but for what they are. */
  spared: string | null;
}

/** What is stale, empty or left behind, and passes these filters. */
export async function findClutter(catalog: Catalog, filters: string[] = [], onProgress?: OnProgress): Promise<Clutter> {
  if (!catalog.complete) await catalog.refresh();
  const terms = parseFilters(catalog, filters);
  const ownAge = terms.some(({ kind, negated }) => kind === 'older' && !negated);
  const due = catalog.sessions.filter(
    (session) =>
      (ownAge || session.flags.includes('stale') || session.flags.includes('empty')) && passesProjects(catalog, terms, session),
  );
  const query = { terms: [EMPTY_TOO, ...terms.filter(({ kind }) => kind !== 'project')], errors: [] };
  const matches = (await search(catalog, query, due)).map(({ session }) => session);
  const sessions = matches
    .filter((session) => !whySpared(session))
    .map((session): Choice => ({ id: session.id, reason: session.flags.includes('empty') ? 'empty' : 'stale', session }));

  const stock = await takeStock(catalog);
  const fitLeftovers = terms.every(({ kind }) => ['project', 'older', 'newer', 'larger'].includes(kind));
  const found = await gather(catalog, stock, [...sessions, ...(fitLeftovers ? findLeftovers(catalog, stock) : [])], onProgress);
  const groups = byProject(found.filter((candidate) => candidate.session || leftoverPasses(catalog, terms, candidate)));
  return { groups, candidates: groups.flatMap(({ candidates }) => candidates), spared: sparedSentence(matches) };
}

/** The plan for some of the clutter, which `runPurge` runs. */
export function planClean(catalog: Catalog, chosen: Candidate[], { permanent = false } = {}): PurgePlan {
  const plan = describePurge(catalog, chosen, permanent);
  return chosen.length > 0 ? plan : { ...plan, summary: ['There is nothing to clean.'] };
}

function byProject(candidates: Candidate[]): ClutterGroup[] {
  const groups = new Map<string | null, Candidate[]>(candidates.map(({ project }) => [project, []]));
  for (const candidate of candidates.toSorted((a, b) => b.bytes - a.bytes)) groups.get(candidate.project)?.push(candidate);
  return [...groups]
    .map(([project, members]) => ({ project, bytes: totalBytes(members), candidates: members }))
    .sort((a, b) => b.bytes - a.bytes);
}

/** A leftover of an unknown project passes no `project:` term, since it could belong to the one that `not:` protects. */
function leftoverPasses(catalog: Catalog, terms: Term[], { project, activeAt, bytes }: Candidate): boolean {
  const age = catalog.host.now() - activeAt;
  return terms.every((term) => {
    if (!('amount' in term)) return project !== null && passesProjects(catalog, [term], { project });
    return { older: age > term.amount, newer: age <= term.amount, larger: bytes > term.amount }[term.kind] !== term.negated;
  });
}

function sparedSentence(sessions: Session[]): string | null {
  const tally = new Map<string, number>();
  for (const reason of sessions.flatMap((session) => whySpared(session) ?? [])) tally.set(reason, (tally.get(reason) ?? 0) + 1);
  return tally.size > 0 ? `Spared: ${[...tally].map(([reason, amount]) => `${grouped(amount)} ${reason}`).join(', ')}.` : null;
}
