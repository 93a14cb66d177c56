import { commandFor } from '../bindings.ts';
import type { Key } from '../keys.ts';
import { type Outcome, pressInChoice, pressInInput } from './dialog.ts';
import { listCommand, pressInList, pressInMenu } from './list-keys.ts';
import { pressInReader } from './reader.ts';
import type { Question, State, Step } from './state.ts';
import { pressInTable } from './table.ts';

/** The commands that depend on no row, and so never wait. */
const IMMEDIATE = ['scope', 'attention', 'sort', 'group', 'menu', 'back'];
/** Those that need only the row that the user has seen, which they read again from disk. */
const ON_ONE_ROW = ['open', 'read', 'branch', 'prompt', 'rename', 'copy', 'details', 'wake', 'mark'];

/** The screen after a key, and what the key asks for beyond it. */
export function reduce(before: State, key: Key): Step {
  const state = { ...before, notice: undefined };
  const { mode, size } = state;
  const asked = ({ mode, command }: Outcome<Question>): Step => ({
    state: { ...state, mode },
    request: command === undefined ? undefined : { kind: 'answer', command },
  });
  switch (mode.kind) {
    case 'list':
      return pressInList(state, key);
    case 'menu':
      return pressInMenu(state, mode.at, key);
    case 'choice':
      return asked(pressInChoice(mode, key, size));
    case 'input':
      return asked(pressInInput(mode, key, size));
    case 'reader':
      return asked(pressInReader(mode, key));
    case 'table':
      return asked(pressInTable(mode, key, size));
  }
}

/** Whether a key has to wait for rows: it acts only on what has been drawn for the current query. */
export function mustWait(state: State, key: Key, drawn: boolean): boolean {
  const { mode, results, criteria, overview, at } = state;
  if (mode.kind !== 'list' && mode.kind !== 'menu') return false;
  const current = results.criteria === criteria;
  if (mode.kind === 'list' && commandFor('everywhere', key.name))
    return !current || (!results.final && !overview.progress && at >= results.rows.length - 1);
  const command = listCommand(state, key);
  if (!command || IMMEDIATE.includes(command)) return false;
  const onOneRow = ON_ONE_ROW.includes(command) || (overview.complete && command !== 'markAll');
  const settled = results.final || (onOneRow && state.anchored && results.matches > 0);
  return !(current && settled && drawn);
}
