import type { Catalog } from '../catalog/catalog.ts';
import { anchored } from '../text/painted.ts';
import { safeLine } from '../text/safe.ts';
import { type Palette, paint } from '../text/span.ts';
import { type Criteria, overviewOf, quickResults } from '../tui/results.ts';
import { initialState, type Size, type State } from '../tui/state/state.ts';
import { listView } from '../tui/views/list.ts';
import { suggestCommand } from './suggest.ts';

/** The browser's state from a glance at the store. */
export function firstState(catalog: Catalog, { query, here }: { query: string; here: boolean }, size: Size): State {
  if (!catalog.complete) catalog.glance();
  const scope = here ? 'repository' : 'all';
  const criteria: Criteria = { query: safeLine(query), scope, attention: false, bySize: false, grouped: false, decided: [] };
  return initialState({
    size,
    linear: catalog.host.env.INK_SCREEN_READER === 'true',
    suggest: suggestCommand,
    overview: overviewOf(catalog, criteria),
    results: quickResults(catalog, criteria),
  });
}

/** The frame that Ink will draw for this state, without waiting for Ink to load. */
export function firstScreen(state: State, palette: Palette): string {
  const { lines, cursor = { x: 0, y: 0 } } = listView(state);
  return `${lines.map((line) => anchored(paint(line, palette))).join('\r\n')}\x1b[${cursor.y + 1};${cursor.x + 1}H`;
}
