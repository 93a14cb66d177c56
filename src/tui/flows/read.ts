import type { Session } from '../../session/session.ts';
import type { Command } from '../bindings.ts';
import type { Browser } from '../browser.ts';
import { Reader } from '../reader/reader.ts';
import { type ReaderMode, readerRoom } from '../state/reader.ts';

const MOTIONS: Partial<Record<Command<'reader' | 'everywhere'>, (reader: Reader, mode: ReaderMode) => void>> = {
  up: (reader) => reader.scroll(-1),
  down: (reader) => reader.scroll(1),
  pageUp: (reader) => reader.page(-1),
  pageDown: (reader) => reader.page(1),
  top: (reader) => reader.top(),
  end: (reader) => reader.end(),
  previousTurn: (reader) => reader.stepTurn(-1),
  nextTurn: (reader) => reader.stepTurn(1),
  previousMatch: (reader) => reader.stepMatch(-1),
  nextMatch: (reader) => reader.stepMatch(1),
  fold: (reader) => reader.toggleFold(),
  search: (reader, { search }) => reader.search(search?.text ?? ''),
};

const KEYS = { reading: { pick: '', branch: '' }, branching: { pick: '' }, picking: { branch: '' } };

/** Shows a conversation. Gives the turn to branch after, if one was chosen. */
export async function read(browser: Browser, session: Session, purpose: keyof typeof KEYS): Promise<number | undefined> {
  let { size } = browser.state;
  const reader = new Reader(session.path, { ...readerRoom(size), words: browser.state.results.words, cwd: session.cwd });
  const stops = [
    reader.subscribe(() =>
      browser.update((state) =>
        state.mode.kind === 'reader' ? { ...state, mode: { ...state.mode, view: reader.view } } : state,
      ),
    ),
    browser.subscribe(() => {
      if (size === browser.state.size) return;
      ({ size } = browser.state);
      reader.resize(readerRoom(size).columns, readerRoom(size).rows);
    }),
    () => reader.close(),
  ];
  try {
    let asking: ReaderMode = { kind: 'reader', title: session.title, view: reader.view, labels: KEYS[purpose] };
    while (true) {
      const { command, mode } = await browser.ask({ ...asking, view: reader.view });
      if (command === 'back') return undefined;
      if (command === 'pick' || command === 'branch') return (await reader.selectedTurn()) ?? undefined;
      MOTIONS[command as keyof typeof MOTIONS]?.(reader, mode);
      asking = mode;
    }
  } finally {
    for (const stop of stops) stop();
  }
}
