import type { Session } from '../../session/session.ts';
import type { Overview, Results } from '../results.ts';
import { clamp, listLayout, scrolled } from './layout.ts';
import type { State } from './state.ts';

export function selectedSession({ results, at }: State): Session | undefined {
  const row = results.rows[at];
  return row?.kind === 'session' ? row.session : undefined;
}

/** What a bulk action applies to: the marked sessions, else the selected one. */
export function targets(state: State): Session[] {
  if (state.marks.size > 0) return state.overview.sessions.filter(({ path }) => state.marks.has(path));
  const session = selectedSession(state);
  return session ? [session] : [];
}

/** Selects the session at a row, or the nearest one in a direction, and scrolls to it. */
export function select(state: State, index: number, direction = 1): State {
  const { rows } = state.results;
  const from = clamp(index, 0, rows.length - 1);
  const isSession = (at: number): boolean => rows[at]?.kind === 'session';
  // At most a snippet and a heading lie between two sessions.
  const at = [0, 1, 2, -1, -2].map((offset) => from + offset * direction).find(isSession) ?? 0;
  const shown: [number, number] = [
    rows[at - 1]?.kind === 'project' ? at - 1 : at,
    rows[at + 1]?.kind === 'snippet' ? at + 1 : at,
  ];
  return { ...state, at, top: scrolled(state.top, shown, listLayout(state).list.rows, rows.length) };
}

export function move(state: State, by: number): State {
  return { ...select(state, state.at + by, Math.sign(by)), anchored: true };
}

/** Selects a session if it is listed. */
export function selectPath(state: State, path: string | undefined): State | undefined {
  const at = state.results.rows.findIndex((row) => row.kind === 'session' && row.session.path === path);
  if (at < 0) return undefined;
  // The row keeps its place on screen, unless that would hide newer rows above the first.
  return { ...select({ ...state, top: state.top && state.top + at - state.at }, at), anchored: true };
}

export function withResults(state: State, results: Results): State {
  const next = { ...state, results };
  if (!state.anchored) return { ...select({ ...next, top: 0 }, 0), anchored: results.final && results.matches > 0 };
  return (
    selectPath(next, selectedSession(state)?.path) ?? select(next, results.criteria === state.results.criteria ? state.at : 0)
  );
}

export function withOverview(state: State, overview: Overview): State {
  if (state.marks.size === 0) return { ...state, overview };
  return {
    ...state,
    overview,
    marks: new Set(overview.sessions.map(({ path }) => path).filter((path) => state.marks.has(path))),
  };
}

export function toggled<T>(set: ReadonlySet<T>, members: T[]): Set<T> {
  if (!members.every((member) => set.has(member))) return new Set([...set, ...members]);
  const rest = new Set(set);
  for (const member of members) rest.delete(member);
  return rest;
}
