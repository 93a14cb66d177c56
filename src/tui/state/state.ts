import type { Line } from '../../text/span.ts';
import type { Command } from '../bindings.ts';
import type { Criteria, Overview, Results } from '../results.ts';
import type { ChoiceMode, InputMode } from './dialog.ts';
import { type Field, fieldOf } from './field.ts';
import type { ReaderMode } from './reader.ts';
import type { TableMode } from './table.ts';

export interface Size {
  columns: number;
  rows: number;
}

export type Mode = { kind: 'list' } | { kind: 'menu'; at: number } | Question;

/** A screen that an action puts up and then waits on. */
export type Question = ChoiceMode | InputMode | TableMode | ReaderMode;

export interface Notice {
  text: string;
  tone: 'done' | 'busy' | 'problem';
}

/** The details of one session, laid out for any width. */
export interface Preview {
  path: string;
  lines(cells: number, rows: number): Line[];
}

/** Everything that is on screen. */
export interface State {
  size: Size;
  /** For a screen reader: nothing side by side. */
  linear: boolean;
  /** A hint for a query that looks like a mistyped command. */
  suggest(word: string | undefined): string | undefined;
  mode: Mode;
  query: Field;
  criteria: Criteria;
  overview: Overview;
  /** They lag behind `criteria` while a search runs. */
  results: Results;
  /** The selected row and the first visible one, as indexes into `results.rows`. */
  at: number;
  top: number;
  /** The selection stays on its session when rows move; until then it stays on the best match. */
  anchored: boolean;
  /** The paths of the marked sessions. */
  marks: ReadonlySet<string>;
  preview?: Preview | undefined;
  notice?: Notice | undefined;
}

/** What the reducer cannot do itself. */
export type Request = { kind: 'act'; action: Action } | { kind: 'answer'; command: string } | { kind: 'leave' };

/** The commands of the list that reach beyond the screen. */
export type Action =
  Exclude<Command<'list'>, 'mark' | 'markAll' | 'scope' | 'attention' | 'sort' | 'group' | 'menu' | 'back'> | 'demo';

export interface Step {
  state: State;
  request?: Request | undefined;
}

export function initialState(given: Pick<State, 'size' | 'linear' | 'suggest' | 'overview' | 'results'>): State {
  const { criteria } = given.results;
  return {
    ...given,
    mode: { kind: 'list' },
    query: fieldOf(criteria.query),
    criteria,
    at: 0,
    top: 0,
    anchored: false,
    marks: new Set(),
  };
}
