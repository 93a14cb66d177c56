import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { firstState } from '../../src/cli/first-screen.ts';
import { App } from '../../src/tui/app.tsx';
import { Browser } from '../../src/tui/browser.ts';
import { hostOf } from '../support/catalog.ts';
import { keyBytes } from '../support/keys.ts';
import type { Store } from '../support/store.ts';

/** The browser in this process, on ink-testing-library's 100 columns. */
export async function screen(store: Store, { query = '', cwd = store.home, rows = 30, env = {} } = {}) {
  const catalog = new Catalog(hostOf(store, { cwd, env }));
  const written: string[] = [];
  const browser = new Browser(catalog, firstState(catalog, { query, here: false }, { columns: 100, rows }), {
    claudeFlags: [],
    listen: () => {},
    drain: () => new Promise(setImmediate),
    write: (text) => written.push(text),
    away: async (work) => work(),
    suspend: async () => {},
  });
  const { stdin, lastFrame, unmount } = render(<App browser={browser} palette="colour" />);
  const ended = browser.run();
  onTestFinished(() => {
    browser.close();
    unmount();
    return catalog.close();
  });
  const text = () => stripVTControlCharacters(lastFrame() ?? '');
  await expect.poll(() => browser.state.results.final).toBe(true);

  return {
    ended,
    written,
    text,
    painted: () => lastFrame() ?? '',
    type: (characters: string) => stdin.write(characters),
    // A lone escape byte would join the key after it.
    press: (...keys: string[]) => {
      for (const key of keys) stdin.write(key === 'esc' ? '\x1b[27u' : keyBytes(key));
    },
    toShow: (expected: string | RegExp) => expect.poll(text).toMatch(expected),
    notToShow: (expected: string | RegExp) => expect.poll(text).not.toMatch(expected),
  };
}
