import { passesFilters } from '../session/filter.ts';
import { fold } from '../session/fold.ts';
import { type Query, type Term, wordsOf } from '../session/query.ts';
import type { Outline, Session } from '../session/session.ts';
import type { Catalog } from './catalog.ts';
import { eachPaced, eachPacedInGroups } from './pace.ts';
import { PART } from './packs.ts';
import { SessionText } from './session-text.ts';
import { type Needle, needleFor } from './sieve.ts';
import { typoMatcher } from './typos.ts';

/** How well a session matches, best first. */
const RANK = { exact: 0, title: 1, label: 2, text: 3, typo: 4, none: 5 } as const;
const SHORTEST_ID_PART = 6;

export interface Hit {
  session: Session;
  /** A word that was found only in the conversation, for `snippetsOf`. */
  textWord?: string | undefined;
  /** It matched only with a typo forgiven. */
  typo?: boolean;
}

interface Probe {
  term: Term & { text: string };
  needle: Needle;
  resembles(label: string): boolean;
  /** How it matches each place, of which there are few. */
  places: Map<string, number>;
}

interface Grade {
  rank: number;
  textWord: string | undefined;
}

/** Every session that matches, best first and otherwise in the order given. */
export async function search(catalog: Catalog, query: Query, among?: Session[], signal?: AbortSignal): Promise<Hit[]> {
  const text = new SessionText(catalog);
  const ranking = new Ranking(query, catalog.host.now(), text);
  try {
    const sessions = among ?? (needsText(query) ? catalog.where((outline) => ranking.admits(outline)) : catalog.sessions);
    // Reading one session's text can take long.
    await (needsText(query) ? eachPaced : eachPacedInGroups)(sessions, (session) => ranking.add(session), signal);
  } finally {
    text.close();
  }
  return ranking.hits();
}

/** What `search` gives for a query that needs no text, one at a time. */
export function* filtered(catalog: Catalog, query: Query): Generator<Hit> {
  const now = catalog.host.now();
  for (const session of catalog.stream()) if (passesFilters(session, query, now)) yield { session };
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

/** For each hit, the text around its `textWord`. */
export function snippetsOf(catalog: Catalog, hits: Hit[]): (string | undefined)[] {
  const text = new SessionText(catalog);
  try {
    return hits.map(({ session, textWord }) => (textWord === undefined ? undefined : text.snippet(session, textWord)));
  } finally {
    text.close();
  }
}

class Ranking {
  readonly #byRank: Hit[][] = [[], [], [], [], []];
  readonly #admitted = new Map<string, Grade>();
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
      needle: needleFor(term.text),
      resembles: term.kind === 'word' && !term.negated && text ? typoMatcher(term.text) : () => false,
      places: new Map(),
    }));
  }

  /** Whether the words alone allow a match. */
  admits(outline: Outline): boolean {
    const grade = this.#grade(outline);
    if (grade) this.#admitted.set(outline.path, grade);
    return grade !== undefined;
  }

  add(session: Session): void {
    if (!passesFilters(session, this.#query, this.#now)) return;
    const grade = (this.#admitted.size > 0 && this.#admitted.get(session.path)) || this.#grade(session);
    if (grade) this.#byRank[grade.rank]?.push({ session, textWord: grade.textWord, typo: grade.rank === RANK.typo });
  }

  hits(): Hit[] {
    return ([] as Hit[]).concat(...this.#byRank);
  }

  /** A session is ranked by the word that it matches worst. */
  #grade(session: Outline): Grade | undefined {
    let worst: number = RANK.title;
    let textWord: string | undefined;
    const { labels } = session;
    for (let index = 0; index < this.#probes.length; index++) {
      const probe = this.#probes[index] as Probe;
      const { kind, negated, text } = probe.term;
      if (!this.#text && (negated || kind === 'file')) return undefined;
      const rank = this.#rank(session, labels, probe);
      if ((rank === RANK.none) !== negated) return undefined;
      if (negated || kind === 'file') continue;
      if (rank === RANK.text) textWord ??= text;
      worst = Math.max(worst, rank);
    }
    const isExact = worst === RANK.title && this.#wholeName && session.name && labels.startsWith(`${this.#wholeName}\n`);
    return { rank: isExact ? RANK.exact : worst, textWord };
  }

  #rank(session: Outline, labels: string, probe: Probe): number {
    const { kind, text } = probe.term;
    if (kind === 'file') return this.#text?.holds(session, probe.needle, PART.files) ? RANK.text : RANK.none;
    const at = labels.indexOf(text);
    if (at >= 0) return at < labels.indexOf('\n') ? RANK.title : RANK.label;
    const byPlace = placeRank(session.place, probe);
    if (byPlace === RANK.label || isPartOfId(text, session)) return RANK.label;
    if (this.#text?.holds(session, probe.needle, PART.folded)) return RANK.text;
    return probe.resembles(labels) ? RANK.typo : byPlace;
  }
}

function placeRank(place: string, { term, resembles, places }: Probe): number {
  let rank = places.get(place);
  if (rank === undefined) {
    const folded = fold(place);
    rank = folded.includes(term.text) ? RANK.label : resembles(folded) ? RANK.typo : RANK.none;
    places.set(place, rank);
  }
  return rank;
}

/** Ids are random hex, in which a short word would turn up by chance. */
function isPartOfId(text: string, { id }: Outline): boolean {
  return text.length >= SHORTEST_ID_PART ? id.includes(text) : text.length >= 4 && id.startsWith(text);
}

function isTextual(term: Term): term is Term & { text: string } {
  return term.kind === 'word' || term.kind === 'phrase' || term.kind === 'file';
}
