import { safeLine } from '../../text/safe.ts';
import { clip } from '../../text/width.ts';
import { footer } from '../hints.ts';
import type { ReaderMode } from '../state/reader.ts';
import type { State } from '../state/state.ts';
import { type Frame, fieldLine, framed, PROMPT_SIGN, rule, titleBar } from './frame.ts';

export function readerView(state: State, { title, view, labels, search }: ReaderMode): Frame {
  const { columns, rows } = state.size;
  const name = [{ text: safeLine(title), bold: true }];
  const lines = [
    titleBar(labels.pick === '' ? 'read' : 'pick a turn', name, clip(view.status, columns - 20), columns),
    rule(columns),
    ...view.lines,
  ];
  if (!search) return framed(state, { lines }, footer(state, 'reader', labels));
  const { line, x } = fieldLine(search, 'search this conversation', columns - 4);
  return framed(state, { lines, cursor: { x: 3 + x, y: rows - 1 } }, [{ text: ' ' }, { ...PROMPT_SIGN, text: '/ ' }, ...line]);
}
