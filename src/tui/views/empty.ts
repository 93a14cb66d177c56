import { safeLine } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { count, tilde } from '../../text/units.ts';
import { BINDINGS, type Command } from '../bindings.ts';
import { keyLabel } from '../keys.ts';
import { offersDemo } from '../state/list-keys.ts';
import type { State } from '../state/state.ts';

const FILTER_HELP = 'Filters: is:deferred  project:api  branch:fix  file:auth.ts  newer:7d  larger:10mb  not:word  "exact words"';

/** Why there is no row, and what to try. */
export function emptyLines(state: State): Line[] {
  const { results, overview, suggest } = state;
  const { query, scope, attention } = results.criteria;
  if (results.errors.length > 0) return results.errors.map((error) => [{ text: safeLine(error), colour: 'yellow' }]);
  if (!results.final) return [[{ text: query ? 'Searching…' : 'Reading sessions…', dim: true }]];
  const suggestion = suggest(query.trim().split(' ')[0]);
  const mistyped = suggestion ? [[{ text: safeLine(suggestion), colour: 'yellow' as const }]] : [];
  if (offersDemo(state)) {
    const where = `Claude Code keeps them in ${safeLine(tilde(overview.store, overview.home))}, and they appear here as soon as you run it.`;
    return [
      [{ text: 'No sessions yet.', bold: true }],
      [{ text: where }],
      ...mistyped,
      [],
      tip('open', 'tries reprise on a demo store'),
    ];
  }
  const narrowed = query.trim() !== '';
  const headline = narrowed
    ? `Nothing matches ${safeLine(query.trim())}`
    : attention
      ? 'Nothing needs you'
      : 'No sessions to show';
  const tips: (Line | false)[] = [
    scope !== 'all' && tip('scope', `changes the scope from ${safeLine(overview.scopeLabel)}`),
    attention && tip('attention', 'also lists what needs no attention'),
    narrowed && tip('back', 'clears the query'),
    !narrowed && overview.quietRuns > 0 && [{ text: `Type is:headless to see ${count(overview.quietRuns, 'finished run')}.` }],
    !narrowed && overview.total === 0 && scope === 'all' && [{ text: 'Type is:empty to see those with no conversation.' }],
  ];
  const filters = narrowed ? [[], [{ text: FILTER_HELP, dim: true }]] : [];
  return [[{ text: `${headline}.`, bold: true }], ...mistyped, [], ...tips.filter((line) => line !== false), ...filters];
}

function tip(command: Command<'list'>, effect: string): Line {
  return [{ text: keyLabel(BINDINGS.list[command].keys[0] ?? ''), colour: 'cyan', bold: true }, { text: ` ${effect}` }];
}
