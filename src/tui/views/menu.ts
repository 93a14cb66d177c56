import type { Line } from '../../text/span.ts';
import { MENU } from '../bindings.ts';
import { hintLines } from '../hints.ts';
import { keyLabel } from '../keys.ts';
import { dialogCells, scrolled } from '../state/layout.ts';
import { selectedSession } from '../state/list.ts';
import type { State } from '../state/state.ts';
import { choiceLine } from './dialog.ts';
import { type Frame, spread } from './frame.ts';
import { popupView } from './popup.ts';

export function menuView(state: State, at: number): Frame {
  const [cells, room] = [Math.min(68, dialogCells(state.size)), Math.max(1, state.size.rows - 4)];
  const top = scrolled(0, [at, at], room, MENU.length);
  const lines = MENU.map(([id, { letter = '', keys, help, refusal }], index): Line => {
    const line = choiceLine({ id, keys: [letter], label: help, refusal: refusal?.(state) }, index === at);
    return spread(line, [{ text: keyLabel(keys[0] ?? ''), dim: true }], cells);
  });
  const below = MENU.length - top - room;
  const title = state.marks.size > 0 ? `${state.marks.size} marked` : (selectedSession(state)?.title ?? 'Actions');
  const note = below > 0 ? `↓ ${below} more` : undefined;
  return popupView(state, { title, cells, lines: [...lines.slice(top, top + room), ...hintLines('menu', {}, cells)], note });
}
