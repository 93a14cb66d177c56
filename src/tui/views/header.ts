import { safeLine } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { count, grouped, size, tilde } from '../../text/units.ts';
import { clip, lineWidth } from '../../text/width.ts';
import { BINDINGS } from '../bindings.ts';
import { keyLabel } from '../keys.ts';
import type { Overview } from '../results.ts';
import type { State } from '../state/state.ts';
import { dotted, type Frame, fieldLine, PROMPT_SIGN, rule, spread, titleBar } from './frame.ts';

const TITLE_CELLS = 12;

/** The title bar, the query, and a rule that can carry a warning. */
export function header(state: State): Frame {
  const { columns } = state.size;
  const status = dotted(queryStatus(state), columns / 2);
  const query = fieldLine(state.query, 'type to search', columns - lineWidth(status) - 7);
  return {
    lines: [totals(state), spread([{ text: ' ' }, PROMPT_SIGN, ...query.line], status, columns - 1), warning(state)],
    cursor: { x: 3 + query.x, y: 1 },
  };
}

function totals({ overview, criteria, size: { columns } }: State): Line {
  const { complete, progress, total, attention, quietRuns, scopeLabel } = overview;
  const hiding = quietRuns > 0 && !criteria.query.trim() && !criteria.attention;
  const reading = progress && `indexing ${grouped(progress.done)} of ${grouped(progress.total)}`;
  const bytes: Line = complete && total > 0 && columns >= 80 ? [{ text: size(overview.bytes), dim: true }] : [];
  const parts: (Line | false)[] = [
    [{ text: safeLine(scopeLabel), colour: criteria.scope === 'all' ? undefined : 'blue' }],
    reading ? [{ text: reading, colour: 'cyan' }] : complete && [{ text: count(total, 'session') }],
    complete && attention > 0 && [{ text: count(attention, 'needs you', 'need you'), colour: 'yellow', bold: true }],
    complete && hiding && [{ text: `${grouped(quietRuns)} headless hidden`, dim: true }],
  ];
  return titleBar('reprise', dotted(parts, columns - TITLE_CELLS - (bytes[0] ? 8 : 0)), bytes, columns);
}

function queryStatus({ marks, criteria, results }: State): (Line | false)[] {
  const narrowed = criteria.query.trim() !== '' || criteria.attention;
  return [
    marks.size > 0 && [{ text: `${grouped(marks.size)} marked`, colour: 'magenta', bold: true }],
    criteria.attention && [{ text: 'attention only', colour: 'yellow' }],
    criteria.bySize && [{ text: 'largest first', dim: true }],
    narrowed && [{ text: results.final ? count(results.matches, 'match', 'matches') : 'searching…', dim: true }],
  ];
}

function warning({ overview, size: { columns } }: State): Line {
  const found = mostUrgent(overview, columns);
  if (!found) return rule(columns);
  const advice = `: ${found.advice} `;
  const what = clip([{ text: ` ${safeLine(found.what)}`, colour: 'yellow' }], columns - advice.length - 3);
  return [...rule(2), ...what, { text: advice, colour: 'yellow' }, ...rule(columns - lineWidth(what) - advice.length - 2)];
}

function mostUrgent(
  { problems, expiring, unusable, home }: Overview,
  columns: number,
): { what: string; advice: string } | undefined {
  const advice = 'see reprise doctor';
  if (problems > 0) return { what: 'Some sessions could not be listed', advice };
  if (expiring.length === 0) return unusable ? { what: `Cannot use ${tilde(unusable, home)}`, advice } : undefined;
  return {
    what: `${count(expiring.length, columns >= 80 ? 'named or deferred session' : 'session')} will be swept within 7 days`,
    advice: `${keyLabel(BINDINGS.list.keep.keys[0] ?? '')} keeps ${expiring.length > 1 ? 'them' : 'it'}`,
  };
}
