import type { Line } from '../text/span.ts';
import { lineWidth } from '../text/width.ts';
import { bindingsOf, type Screen } from './bindings.ts';
import { keyLabel } from './keys.ts';
import type { State } from './state/state.ts';

/** Other words for a screen's keys, by command. An empty one takes the key away. */
export type Labels = Record<string, string | undefined>;

/** As many of a screen's keys as fit on one line. The last always shows. */
export function footer(state: State, screen: Screen, labels: Labels = {}): Line {
  const shown = hints(screen, labels, state);
  while (shown.length > 1 && lineWidth(shown.flat()) - 1 > state.size.columns) shown.splice(-2, 1);
  return [{ text: ' ' }, ...shown.flat().slice(0, -1)];
}

/** All of a screen's keys, on as many lines as they need. */
export function hintLines(screen: Screen, labels: Labels, cells: number): Line[] {
  const lines: Line[] = [];
  for (const hint of hints(screen, labels)) {
    const last = lines.at(-1);
    if (last && lineWidth(last) + lineWidth(hint) - 2 <= cells) last.push(...hint);
    else lines.push(hint);
  }
  return lines.map((line) => line.slice(0, -1));
}

function hints(screen: Screen, labels: Labels, state?: State): Line[] {
  return bindingsOf(screen).flatMap(([command, { keys, label, refusal }]): Line[] => {
    const word = labels[command] ?? label;
    const off = labels[command] === undefined && state && refusal?.(state);
    const key = { text: keyLabel(keys[0] ?? ''), ...(off ? { dim: true } : { colour: 'cyan' as const }) };
    return word ? [[key, { text: ` ${word}`, dim: true }, { text: '  ' }]] : [];
  });
}
