import type { State } from '../state/state.ts';
import { dialogView } from './dialog.ts';
import type { Frame } from './frame.ts';
import { listView } from './list.ts';
import { menuView } from './menu.ts';
import { readerView } from './reader.ts';
import { tableView } from './table.ts';

export function screenView(state: State): Frame {
  const { mode } = state;
  switch (mode.kind) {
    case 'list':
      return listView(state);
    case 'menu':
      return menuView(state, mode.at);
    case 'choice':
    case 'input':
      return dialogView(state, mode);
    case 'table':
      return tableView(state, mode);
    case 'reader':
      return readerView(state, mode);
  }
}
