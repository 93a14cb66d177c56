import type { Line } from '../../text/span.ts';
import { commandFor } from '../bindings.ts';
import type { Labels } from '../hints.ts';
import type { Key } from '../keys.ts';
import type { Outcome } from './dialog.ts';
import { edit, type Field, fieldOf } from './field.ts';
import type { Size } from './state.ts';

export interface ReaderMode {
  kind: 'reader';
  title: string;
  view: { lines: Line[]; status: Line };
  labels: Labels;
  /** Set while a search is being typed. */
  search?: Field | undefined;
}

/** The room for the conversation, between a title bar, a rule and the footer. */
export function readerRoom({ columns, rows }: Size): Size {
  return { columns: Math.max(10, columns - 1), rows: Math.max(1, rows - 3) };
}

export function pressInReader(mode: ReaderMode, key: Key): Outcome<ReaderMode> {
  const motion = commandFor('everywhere', key.name);
  if (motion) return { mode, command: motion };
  if (!mode.search) {
    const command = commandFor('reader', key.name);
    if (mode.labels[command ?? ''] === '') return { mode };
    return command === 'search' ? { mode: { ...mode, search: fieldOf('') } } : { mode, command };
  }
  const ending = commandFor('input', key.name);
  if (ending) return { mode: { ...mode, search: undefined }, command: ending === 'back' ? 'search' : undefined };
  const search = edit(mode.search, key);
  return { mode: { ...mode, search }, command: search.text === mode.search.text ? undefined : 'search' };
}
