import { safeText } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { wrap } from '../../text/wrap.ts';
import { commandFor } from '../bindings.ts';
import { hintLines, type Labels } from '../hints.ts';
import type { Key } from '../keys.ts';
import { edit, type Field, insert, layOut, moveByRows } from './field.ts';
import { clamp, dialogCells, distance } from './layout.ts';
import { toggled } from './list.ts';
import type { Size } from './state.ts';

const BORDER_ROWS = 2;
const EDITOR_ROWS = 5;

interface Dialog {
  title: string;
  /** Lines of any length, or a way to lay them out. */
  body: Line[] | ((cells: number) => Line[]);
  scroll: number;
  wide?: boolean | undefined;
  labels?: Labels | undefined;
}

export interface Choice {
  id: string;
  keys: string[];
  label: string;
  hint?: string | undefined;
}

export interface ChoiceMode extends Dialog {
  kind: 'choice';
  screen: 'choice' | 'confirm' | 'card' | 'page';
  choices: Choice[];
  at: number;
  /** Set where several choices can be taken. */
  ticked?: ReadonlySet<string> | undefined;
}

export interface InputMode extends Dialog {
  kind: 'input';
  screen: 'input' | 'editor';
  field: Field;
  placeholder?: string | undefined;
  /** Why the text was not accepted. */
  error?: string | undefined;
}

/** A mode after a key, with the command that ends it, if that was one. */
export interface Outcome<M> {
  mode: M;
  command?: string | undefined;
}

const wrapped = new WeakMap<Dialog['body'], { cells: number; lines: Line[] }>();

/** How a dialog shares the screen. Only the body scrolls. */
export interface DialogLayout {
  cells: number;
  lines: Line[];
  bodyRows: number;
  /** The row under the body, which says if there is more of it. */
  gap: number;
  /** For the choices or the field. */
  controlRows: number;
  foot: Line[];
}

export function dialogLayout(mode: ChoiceMode | InputMode, size: Size): DialogLayout {
  const cells = dialogCells(size, mode.wide);
  const lines = bodyLines(mode.body, cells);
  const wanted =
    mode.kind === 'choice'
      ? mode.choices.length
      : Math.max(mode.screen === 'editor' ? EDITOR_ROWS : 1, layOut(mode.field, fieldCells(cells)).rows.length);
  const error = mode.kind === 'input' && mode.error ? wrap([{ text: safeText(mode.error), colour: 'yellow' }], cells) : [];
  const spacer = wanted > 0 && size.rows >= 20 ? [[]] : [];
  const foot = [...error.slice(0, 4), ...spacer, ...hintLines(mode.screen, mode.labels ?? {}, cells)];
  const room = Math.max(1, size.rows - BORDER_ROWS - foot.length);
  const controlRows = Math.min(wanted, Math.max(1, room - Math.min(lines.length + 1, room >> 1)));
  const gap = lines.length > 0 ? 1 : 0;
  return { cells, lines, bodyRows: clamp(lines.length, 0, room - controlRows - gap), gap, controlRows, foot };
}

/** Room for the prompt sign, and for the cursor after a full row. */
export function fieldCells(cells: number): number {
  return cells - 3;
}

export function pressInChoice(mode: ChoiceMode, { name }: Key, size: Size): Outcome<ChoiceMode> {
  const { choices, at, ticked } = mode;
  const motion = commandFor('everywhere', name);
  if ((motion === 'up' || motion === 'down') && choices.length > 0)
    return { mode: { ...mode, at: clamp(at + (motion === 'up' ? -1 : 1), 0, choices.length - 1) } };
  if (motion) return { mode: scroll(mode, motion, size) };

  const command = commandFor(mode.screen, name);
  if (mode.labels?.[command ?? ''] === '') return { mode };
  if (command === 'back' || mode.screen !== 'choice') return { mode, command };
  const choice = command ? choices[at] : choices.find(({ keys }) => keys.includes(name));
  if (!choice) return { mode };
  const next = { ...mode, at: choices.indexOf(choice) };
  return ticked && command !== 'choose'
    ? { mode: { ...next, ticked: toggled(ticked, [choice.id]) } }
    : { mode: next, command: choice.id };
}

export function pressInInput(mode: InputMode, key: Key, size: Size): Outcome<InputMode> {
  const { field, screen } = mode;
  const multiline = screen === 'editor';
  const command = commandFor(screen, key.name);
  if (command === 'newLine') return { mode: { ...mode, field: insert(field, '\n', true) } };
  if (command === 'submit' && multiline && field.text[field.at - 1] === '\\')
    return { mode: { ...mode, field: insert(edit(field, { name: 'backspace' }), '\n', true) } };
  if (command) return { mode, command };

  const motion = commandFor('everywhere', key.name);
  if (!motion) return { mode: { ...mode, field: edit(field, key, multiline) } };
  if (!multiline) return { mode: scroll(mode, motion, size) };
  const { cells, controlRows } = dialogLayout(mode, size);
  return { mode: { ...mode, field: moveByRows(field, distance(motion, controlRows) ?? 0, fieldCells(cells)) } };
}

function scroll<M extends ChoiceMode | InputMode>(mode: M, motion: string, size: Size): M {
  const { lines, bodyRows } = dialogLayout(mode, size);
  return { ...mode, scroll: clamp(mode.scroll + (distance(motion, Math.max(1, bodyRows - 1)) ?? 0), 0, lines.length - bodyRows) };
}

function bodyLines(body: Dialog['body'], cells: number): Line[] {
  const known = wrapped.get(body);
  if (known?.cells === cells) return known.lines;
  const lines = typeof body === 'function' ? body(cells) : body.flatMap((line) => wrap(line, cells));
  wrapped.set(body, { cells, lines });
  return lines;
}
