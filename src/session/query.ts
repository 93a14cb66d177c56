import { fold } from './fold.ts';
import { DURATION_HINT, parseDuration, parseSize, SIZE_HINT } from './quantity.ts';
import { FLAGS, STATES } from './session.ts';

export const IS_VALUES = [...STATES, ...FLAGS, 'attention'] as const;
export const FILTERS = ['is', 'project', 'branch', 'file', 'tool', 'older', 'newer', 'larger'] as const;

export type IsValue = (typeof IS_VALUES)[number];

type Condition =
  | { kind: 'word' | 'phrase' | 'url' | 'project' | 'branch' | 'file' | 'tool'; text: string }
  | { kind: 'is'; values: IsValue[] }
  | { kind: 'older' | 'newer' | 'larger'; amount: number };

/** One condition; its text is folded. */
export type Term = Condition & { negated: boolean; source: string };

export interface Query {
  terms: Term[];
  /** One message for each filter that could not be read. Such a filter is not in `terms`. */
  errors: string[];
}

const TOKEN = /(?:"[^"]*"?|[^\s"])+/g;
const PULL_REQUEST = /^https?:\/\/(?:www\.)?([^?#]+?\/(?:pull|pulls|merge_requests|pull-requests)\/\d+)(?:$|[/?#])/;

export function parseQuery(text: string): Query {
  const query: Query = { terms: [], errors: [] };
  for (const [source] of fold(text).replace(/[“”]/g, '"').matchAll(TOKEN)) {
    const nots = /^(?:not:)*/.exec(source)?.[0] ?? '';
    const condition = parseCondition(source.slice(nots.length));
    if (typeof condition === 'string') query.errors.push(condition);
    else if (!('text' in condition) || condition.text) query.terms.push({ ...condition, negated: nots.length % 8 > 0, source });
    else if (nots) query.errors.push('not: needs a term after it.');
  }
  return query;
}

/** The words and phrases that a match holds, for highlighting. */
export function wordsOf({ terms }: Query): string[] {
  return terms.flatMap((term) => ((term.kind === 'word' || term.kind === 'phrase') && !term.negated ? [term.text] : []));
}

/** A pull or merge request's address, without its scheme or a trailing `/files`. */
export function pullRequestKey(url: string): string | undefined {
  return PULL_REQUEST.exec(url.toLowerCase())?.[1];
}

function parseCondition(token: string): Condition | string {
  const kind = FILTERS.find((name) => token.startsWith(`${name}:`));
  const text = token.slice(kind ? kind.length + 1 : 0).replaceAll('"', '');
  if (!kind) {
    if (token.includes('"')) return { kind: 'phrase', text };
    const url = pullRequestKey(text);
    return url ? { kind: 'url', text: url } : { kind: 'word', text };
  }
  if (!text.trim()) return `${kind}: needs a value after it.`;
  if (kind === 'is') return parseIs(text);
  if (kind !== 'older' && kind !== 'newer' && kind !== 'larger') return { kind, text };
  const amount = kind === 'larger' ? parseSize(text) : parseDuration(text);
  return amount === undefined ? `${token} needs ${kind === 'larger' ? SIZE_HINT : DURATION_HINT}.` : { kind, amount };
}

function parseIs(text: string): Condition | string {
  const values = text.split(',').map((value) => (value === 'tool_deferred_unavailable' ? 'unavailable' : value));
  const unknown = values.find((value) => !IS_VALUES.includes(value as IsValue));
  if (unknown === undefined) return { kind: 'is', values: values as IsValue[] };
  return `is:${unknown} is not a state or a flag. Use one of: ${IS_VALUES.join(', ')}.`;
}
