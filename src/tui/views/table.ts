import type { Line } from '../../text/span.ts';
import { footer } from '../hints.ts';
import { scrolled } from '../state/layout.ts';
import type { State } from '../state/state.ts';
import { type TableMode, tableRoom } from '../state/table.ts';
import { type Frame, framed, rule, spread, titleBar } from './frame.ts';

export function tableView(state: State, { screen, summary, explanation, rows, at, top, ticked }: TableMode): Frame {
  const [{ columns }, room] = [state.size, tableRoom(state.size)];
  const first = scrolled(top, [at, at], room, rows.length);
  const lines = rows.slice(first, first + room).map(({ ids, heading, left, right }, index): Line => {
    const chosen = ids.filter((id) => ticked.has(id)).length;
    const box = { text: `${heading ? '' : '  '}[${chosen === 0 ? ' ' : chosen === ids.length ? 'x' : '-'}] `, dim: chosen === 0 };
    return spread([{ text: first + index === at ? '▌ ' : '  ', colour: 'cyan' }, box, ...left], right, columns - 1);
  });
  const head = [
    titleBar(screen, [{ text: summary(ticked) }], [], columns),
    [{ text: ` ${explanation}`, dim: true }],
    rule(columns),
  ];
  return framed(state, { lines: [...head, ...lines] }, footer(state, screen));
}
