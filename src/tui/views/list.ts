import { folderName } from '../../session/place.ts';
import { columnsFor, sessionRow, snippetRow, titleLines } from '../../text/row.ts';
import { safeLine } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { count, tilde } from '../../text/units.ts';
import { fill } from '../../text/width.ts';
import { wrap } from '../../text/wrap.ts';
import { BINDINGS } from '../bindings.ts';
import { footer, type Labels } from '../hints.ts';
import { listLayout } from '../state/layout.ts';
import { selectedSession } from '../state/list.ts';
import { offersDemo } from '../state/list-keys.ts';
import type { Size, State } from '../state/state.ts';
import { emptyLines } from './empty.ts';
import { type Frame, framed, indented, padded, rule } from './frame.ts';
import { header } from './header.ts';

/** Columns are measured on the newest sessions too, so that they hold still while the user types and scrolls. */
const SAMPLE = 100;

/** The main screen. The first frame is drawn with this before React has loaded. */
export function listView(state: State): Frame {
  const { lines, cursor } = header(state);
  return framed(state, { lines: [...lines, ...body(state)], cursor }, footer(state, 'list', labelsFor(state)));
}

function body(state: State): Line[] {
  const { list, preview, beside } = listLayout(state);
  if (state.results.rows.length === 0) {
    const lines = emptyLines(state).flatMap((line) => wrap(line, state.size.columns - 5));
    return [[], ...lines.map((line) => [{ text: '   ' }, ...line])];
  }
  const rows = padded(rowLines(state, list), list.rows);
  const details = previewLines(state, preview);
  if (beside)
    return rows.map((row, index) => [...fill(row, list.columns), { text: ' │ ', dim: true }, ...(details[index] ?? [])]);
  return preview.rows > 0 ? [...rows, rule(state.size.columns), ...details.map(indented)] : rows;
}

function rowLines({ results, overview, marks, at, top }: State, room: Size): Line[] {
  const visible = results.rows.slice(top, top + room.rows);
  const sessions = visible.flatMap((row) => (row.kind === 'session' ? [row.session] : []));
  const columns = columnsFor([...overview.sessions.slice(0, SAMPLE), ...sessions], room.columns, results.criteria.bySize);
  const look = { columns, now: overview.now, words: results.words, marked: false };
  return visible.map((row, index): Line => {
    if (row.kind === 'snippet') return snippetRow(row.text(), { ...look, selected: top + index === at + 1 });
    if (row.kind === 'session')
      return sessionRow(row.session, {
        ...look,
        typo: row.typo,
        selected: top + index === at,
        marked: marks.has(row.session.path),
      });
    return [
      { text: ` ${safeLine(row.path ? folderName(row.path) : 'no folder')}`, colour: 'blue', bold: true },
      { text: `  ${count(row.count, 'session')}  ${safeLine(tilde(row.path ?? '', overview.home))}`, dim: true },
    ];
  });
}

/** Until its details have been read, a session shows its title. */
function previewLines(state: State, { columns, rows }: Size): Line[] {
  const session = selectedSession(state);
  if (!session) return [];
  if (state.preview?.path === session.path) return state.preview.lines(columns, rows).slice(0, rows);
  return titleLines(session, columns, rows);
}

/** The footer's words for the selected session. */
function labelsFor(state: State): Labels {
  const session = selectedSession(state);
  const { menu, wake, reopen } = BINDINGS.list;
  if (!session) return { open: offersDemo(state) ? 'demo' : undefined };
  if (session.holder) return session.holder.tmux ? { open: 'jump' } : { open: 'branch', branch: '' };
  if (session.pending) return { open: 'decide' };
  if (session.stalled.length > 0) return { menu: `${menu.label} (${wake.letter} wakes it)` };
  return session.flags.includes('was-open') ? { menu: `${menu.label} (${reopen.letter} reopens all)` } : {};
}
