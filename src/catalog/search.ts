import { passesFilters } from '../session/filter.ts';
import { fold } from '../session/fold.ts';
import { placeLabel } from '../session/place.ts';
import { type Query, type Term, wordsOf } from '../session/query.ts';
import type { Session } from '../session/session.ts';
import type { Catalog } from './catalog.ts';
import { eachPaced } from './pace.ts';
import { PART } from './packs.ts';
import { SessionText } from './session-text.ts';
import { typoMatcher } from './typos.ts';

/** How well a session matches, best first. */
const RANK = { exact: 0, title: 1, label: 2, text: 3, typo: 4, none: 5 } as const;
const SHORTEST_ID_PART = 6;

export interface Hit {
  session: Session;
  /** A word that was found only in the conversation, for `snippetOf`. */
  textWord?: string | undefined;
  /** It matched only with a typo forgiven. */
  typo?: boolean;
}

interface Probe {
  term: Term & { text: string };
  needle: Buffer;
  resembles(label: string): boolean;
}

const labels = new WeakMap<Session, { title: string; all: string }>();

/** Every session that matches, best first and otherwise in the order given. */
export async function search(catalog: Catalog, query: Query, sessions = catalog.sessions, signal?: AbortSignal): Promise<Hit[]> {
  const text = new SessionText(catalog);
  const ranking = new Ranking(query, catalog.host.now(), text);
  try {
    await eachPaced(sessions, (session) => ranking.add(session), signal);
  } finally {
    text.close();
  }
  return ranking.hits();
}

/** The matches that names, titles and filters settle without reading any text. `search` returns these first, in this order. */
export function searchLabels(catalog: Catalog, query: Query, sessions = catalog.sessions): Hit[] {
  const ranking = new Ranking(query, catalog.host.now());
  for (const session of sessions) ranking.add(session);
  return ranking.hits();
}

/** Whether `search` can find more than `searchLabels` does. */
export function needsText({ terms }: Query): boolean {
  return terms.some(isTextual);
}

export function snippetOf(catalog: Catalog, { session, textWord }: Hit): string | undefined {
  if (textWord === undefined) return undefined;
  const text = new SessionText(catalog);
  try {
    return text.snippet(session.path, textWord);
  } finally {
    text.close();
  }
}

class Ranking {
  readonly #byRank: Hit[][] = [[], [], [], [], []];
  readonly #query: Query;
  readonly #now: number;
  readonly #text: SessionText | undefined;
  readonly #probes: Probe[];
  readonly #wholeName: string;

  constructor(query: Query, now: number, text?: SessionText) {
    this.#query = query;
    this.#now = now;
    this.#text = text;
    this.#wholeName = wordsOf(query).join(' ');
    this.#probes = query.terms.filter(isTextual).map((term) => ({
      term,
      needle: Buffer.from(term.text),
      resembles: term.kind === 'word' && !term.negated && text ? typoMatcher(term.text) : () => false,
    }));
  }

  add(session: Session): void {
    if (!passesFilters(session, this.#query, this.#now)) return;
    let worst: number = RANK.title;
    let textWord: string | undefined;
    for (const probe of this.#probes) {
      const { kind, negated, text } = probe.term;
      if (!this.#text && (negated || kind === 'file')) return;
      const rank = this.#rank(session, probe);
      if ((rank === RANK.none) !== negated) return;
      if (negated || kind === 'file') continue;
      if (rank === RANK.text) textWord ??= text;
      worst = Math.max(worst, rank);
    }
    if (worst === RANK.title && session.name && this.#wholeName && labelsOf(session).title === this.#wholeName)
      worst = RANK.exact;
    this.#byRank[worst]?.push({ session, textWord, typo: worst === RANK.typo });
  }

  hits(): Hit[] {
    return ([] as Hit[]).concat(...this.#byRank);
  }

  #rank(session: Session, { term: { kind, text }, needle, resembles }: Probe): number {
    if (kind === 'file') return this.#text?.holds(session.path, needle, PART.files) ? RANK.text : RANK.none;
    const { title, all } = labelsOf(session);
    if (all.includes(text)) return title.includes(text) ? RANK.title : RANK.label;
    // Ids are random hex, in which a short word would turn up by chance.
    if (text.length >= SHORTEST_ID_PART ? session.id.includes(text) : text.length >= 4 && session.id.startsWith(text))
      return RANK.label;
    if (this.#text?.holds(session.path, needle, PART.folded)) return RANK.text;
    return resembles(all) ? RANK.typo : RANK.none;
  }
}

function isTextual(term: Term): term is Term & { text: string } {
  return term.kind === 'word' || term.kind === 'phrase' || term.kind === 'file';
}

function labelsOf(session: Session): { title: string; all: string } {
  let known = labels.get(session);
  if (!known) {
    const generated = session.name ? (session.facts.generatedTitle ?? '') : '';
    const all = fold(`${session.title}\n${generated}\n${placeLabel(session)}\n${session.gitBranch ?? ''}`);
    known = { title: all.slice(0, all.indexOf('\n')), all };
    labels.set(session, known);
  }
  return known;
}
