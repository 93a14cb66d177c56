import { Box, Text, useCursor, useInput, usePaste } from 'ink';
import { memo, type ReactElement, useEffect, useSyncExternalStore } from 'react';
import { type Palette, paint } from '../text/span.ts';
import type { Browser } from './browser.ts';
import { keysOf } from './keys.ts';
import { screenView } from './views/screen.ts';

export interface AppProps {
  browser: Browser;
  palette: Palette;
}

/** Hands keys to the browser and draws its state. */
export function App({ browser, palette }: AppProps): ReactElement {
  const state = useSyncExternalStore(browser.subscribe, () => browser.state);
  const { lines, cursor } = screenView(state);
  useInput((input, key) => browser.press(keysOf(input, key)));
  usePaste((text) => browser.press([{ name: 'paste', text }]));
  useCursor().setCursorPosition(cursor);
  useEffect(() => browser.drawn(state), [browser, state]);

  return (
    <Box flexDirection="column">
      {lines.map((line, y) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row of the screen is its position
        <Row key={y} text={state.linear ? spoken(paint(line, 'none')) : paint(line, palette) || ' '} />
      ))}
    </Box>
  );
}

/** One painted line. Ink measures it again only when it changes. */
const Row = memo(({ text }: { text: string }) => <Text wrap="truncate">{text}</Text>);

/** A line without its drawing, for a screen reader. */
function spoken(text: string): string {
  return text
    .replace(/^([│ ]*)▌/, '$1selected:')
    .replace(/^(selected:| ) \*/, '$1 marked: ')
    .replace(/[─│╭╮╰╯]+/g, ' ')
    .trim()
    .replace(/ {2,}/g, ', ')
    .replace(/:,/g, ':');
}
