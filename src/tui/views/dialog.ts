import { safeLine } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { count } from '../../text/units.ts';
import { keyLabel } from '../keys.ts';
import { type Choice, type ChoiceMode, dialogLayout, fieldCells, type InputMode } from '../state/dialog.ts';
import { layOut } from '../state/field.ts';
import { clamp, scrolled } from '../state/layout.ts';
import type { State } from '../state/state.ts';
import { type Frame, PROMPT_SIGN, padded } from './frame.ts';
import { popupView } from './popup.ts';

export function dialogView(state: State, mode: ChoiceMode | InputMode): Frame {
  const { cells, lines, bodyRows, controlRows, gap, foot } = dialogLayout(mode, state.size);
  const top = clamp(mode.scroll, 0, lines.length - bodyRows);
  const below = lines.length - top - bodyRows;
  const unseen = [below > 0 && `↓ ${count(below, 'more line')} (PgDn)`, top > 0 && `↑ ${count(top, 'line')} (PgUp)`];
  const body = [
    ...lines.slice(top, top + bodyRows),
    ...padded([[{ text: unseen.filter(Boolean).join('   '), colour: 'yellow' }]], gap),
  ];
  const controls = mode.kind === 'choice' ? choices(mode, controlRows) : field(mode, controlRows, cells);
  const cursor = controls.cursor && { ...controls.cursor, y: body.length + controls.cursor.y };
  return popupView(state, {
    title: mode.title,
    cells,
    lines: [...body, ...controls.lines, ...foot],
    cursor,
    note: controls.note,
  });
}

export function choiceLine(
  { keys, label, hint, refusal }: Choice & { refusal?: string | undefined },
  selected: boolean,
  ticked?: boolean,
): Line {
  const aside = refusal ?? hint;
  return [
    { text: selected ? '▌ ' : '  ', colour: 'cyan' },
    { text: `${keyLabel(keys[0] ?? ' ')}  `, ...(refusal ? { dim: true } : { colour: 'cyan', bold: true }) },
    { text: ticked === undefined ? '' : ticked ? '[x] ' : '[ ] ' },
    { text: safeLine(label), ...(refusal ? { dim: true } : { bold: selected }) },
    { text: aside ? `  (${safeLine(aside)})` : '', dim: true },
  ];
}

function choices({ choices, at, ticked }: ChoiceMode, rows: number): Frame & { note?: string | undefined } {
  const top = scrolled(0, [at, at], rows, choices.length);
  const below = choices.length - top - rows;
  return {
    lines: choices.slice(top, top + rows).map((choice, index) => choiceLine(choice, top + index === at, ticked?.has(choice.id))),
    note: below > 0 ? `↓ ${count(below, 'more choice')}` : undefined,
  };
}

function field({ field, placeholder = '' }: InputMode, room: number, cells: number): Frame & { note?: string | undefined } {
  const { rows, x, y } = layOut(field, fieldCells(cells));
  const top = scrolled(0, [y, y], room, rows.length);
  const lines = rows
    .slice(top, top + room)
    .map(
      ({ text }, index): Line => [
        top + index === 0 ? PROMPT_SIGN : { text: '  ' },
        field.text ? { text } : { text: safeLine(placeholder), dim: true },
      ],
    );
  return {
    lines: padded(lines, room),
    cursor: { x: 2 + x, y: y - top },
    note: rows.length > room ? `row ${y + 1} of ${rows.length}` : undefined,
  };
}
