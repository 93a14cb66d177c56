import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { keyBytes } from '../support/keys.ts';
import type { TimedPty } from './launch.ts';
import { settled } from './probe.ts';
import { NEWEST } from './store/generate.ts';

const REPEAT_MS = 1000 / 30;
const HELD_KEYS = 90;

/**
 * Types a phrase into the empty query, clears it, and returns how long each key took to appear.
 * As with a person, a key does not wait for the echo of the one before, so a stall counts against every key in it.
 */
export async function typePhrase(app: TimedPty, phrase: string, pause: () => Promise<unknown>) {
  const start = app.beforeCursor().length;
  const typed = () => app.beforeCursor().slice(start);
  const echoes: Promise<number>[] = [];
  for (let length = 1; length <= phrase.length; length++) {
    await pause();
    const text = phrase.slice(0, length);
    const echo = app.timeKey(text.slice(-1), () => typed().startsWith(text), `the query to show "${text}"`);
    // A failure is reported below, once the typing is over.
    echo.catch(() => {});
    echoes.push(echo);
  }
  const delays = await Promise.all(echoes);
  await app.timeKey(keyBytes('ctrl+u'), () => app.beforeCursor().length === start, 'the query to be cleared');
  return delays;
}

/** Holds ↓ for three seconds. Returns the time from each frame to the next, and from the last key to the last frame. */
export async function holdDown(app: TimedPty) {
  const frames: number[] = [];
  let [screen, lastKeyAt] = [app.screen(), 0];
  const listener = app.terminal.onWriteParsed(() => {
    const drawn = app.terminal.modes.synchronizedOutputMode ? screen : app.screen();
    if (drawn !== screen) frames.push(app.receivedAt);
    screen = drawn;
  });
  const startedAt = performance.now();
  for (let key = 0; key < HELD_KEYS; key++) {
    await sleep(startedAt + key * REPEAT_MS - performance.now());
    lastKeyAt = performance.now();
    app.write(keyBytes('down'));
  }
  await settled(app.pid);
  listener.dispose();
  assert.ok(!app.screen().includes(NEWEST), 'The list did not scroll.');
  const gaps = frames.slice(1).map((time, index) => time - (frames[index] as number));
  return { gaps, lag: Math.max(...frames) - lastKeyAt };
}
