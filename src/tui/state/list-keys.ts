import { SCOPES } from '../../catalog/scope.ts';
import { BINDINGS, type Binding, type Command, commandFor, MENU } from '../bindings.ts';
import type { Key } from '../keys.ts';
import type { Criteria } from '../results.ts';
import { edit, type Field, fieldOf } from './field.ts';
import { clamp, distance, listLayout } from './layout.ts';
import { move, selectedSession, toggled } from './list.ts';
import type { State, Step } from './state.ts';

export function pressInList(state: State, key: Key): Step {
  const by = distance(commandFor('everywhere', key.name), listLayout(state).list.rows);
  if (by) return { state: move(state, by) };
  const command = listCommand(state, key);
  return command ? run(state, command) : { state: withQuery(state, edit(state.query, key)) };
}

export function pressInMenu(state: State, at: number, key: Key): Step {
  const by = distance(commandFor('everywhere', key.name), state.size.rows >> 1);
  const last = MENU.length - 1;
  if (by) return { state: { ...state, mode: { kind: 'menu', at: at === 0 && by === -1 ? last : clamp(at + by, 0, last) } } };
  const closed: State = { ...state, mode: { kind: 'list' } };
  if (commandFor('menu', key.name) === 'back') return { state: closed };
  const command = listCommand(state, key);
  if (!command) return { state };
  const step = run(closed, command);
  return step.state.notice ? { state: { ...state, notice: step.state.notice } } : step;
}

/** The command of the list that a key gives, there or in the menu. */
export function listCommand({ mode, query }: State, { name }: Key): Command<'list'> | undefined {
  if (mode.kind === 'menu') {
    if (commandFor('menu', name) === 'choose') return MENU[mode.at]?.[0];
    return MENU.find(([, { letter, keys }]) => letter === name || keys.includes(name))?.[0];
  }
  const command = commandFor('list', name);
  const editsQuery = name === '?' ? query.text !== '' : query.at < query.text.length;
  return command === 'menu' && editsQuery ? undefined : command;
}

/** With no session on the machine, Enter opens the demo. */
export function offersDemo({ overview }: State): boolean {
  return overview.complete && overview.sessions.length === 0;
}

function run(state: State, command: Command<'list'>): Step {
  if (command === 'open' && offersDemo(state)) return { state, request: { kind: 'act', action: 'demo' } };
  const { help, refusal }: Binding = BINDINGS.list[command];
  const reason = refusal?.(state);
  if (reason) return { state: { ...state, notice: { text: `Cannot ${help.split(',')[0]}: ${reason}.`, tone: 'problem' } } };
  const { criteria, marks, results } = state;
  const showing = (change: Partial<Criteria>): Step => ({ state: { ...state, criteria: { ...criteria, ...change } } });
  switch (command) {
    case 'scope':
      return showing({ scope: SCOPES[(SCOPES.indexOf(criteria.scope) + 1) % SCOPES.length] });
    case 'attention':
      return showing({ attention: !criteria.attention });
    case 'group':
      return showing({ grouped: !criteria.grouped });
    case 'sort':
      return { state: { ...showing({ bySize: !criteria.bySize }).state, anchored: false } };
    case 'mark':
      return { state: move({ ...state, marks: toggled(marks, [selectedSession(state)?.path ?? '']) }, 1) };
    case 'markAll': {
      const paths = results.rows.flatMap((row) => (row.kind === 'session' ? [row.session.path] : []));
      return { state: { ...state, marks: toggled(marks, paths) } };
    }
    case 'menu':
      return { state: { ...state, mode: { kind: 'menu', at: 0 } } };
    case 'back':
      if (marks.size > 0) return { state: { ...state, marks: new Set() } };
      return state.query.text ? { state: withQuery(state, fieldOf('')) } : { state, request: { kind: 'leave' } };
    default:
      return { state: { ...state, anchored: true }, request: { kind: 'act', action: command } };
  }
}

function withQuery(state: State, query: Field): State {
  if (query.text === state.query.text) return { ...state, query };
  return { ...state, query, criteria: { ...state.criteria, query: query.text }, anchored: false };
}
