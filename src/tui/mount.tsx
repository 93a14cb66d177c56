import { type Instance, render } from 'ink';
import type { Catalog } from '../catalog/catalog.ts';
import type { Palette } from '../text/span.ts';
import { App } from './app.tsx';
import { Browser, type Ending } from './browser.ts';
import { select } from './state/list.ts';
import type { State } from './state/state.ts';
import type { Terminal } from './terminal.ts';

export interface MountOptions {
  terminal: Terminal;
  palette: Palette;
  claudeFlags: string[];
}

/** Takes over from the first frame, which showed `state`. `unmount` must be called however the browser ends. */
export function mount(
  catalog: Catalog,
  state: State,
  { terminal, palette, claudeFlags }: MountOptions,
): { ended: Promise<Ending>; unmount(): void } {
  let ink: Instance | undefined;
  const browser = new Browser(catalog, state, {
    claudeFlags,
    away,
    suspend,
    listen: (on) => terminal.listen(on),
    drain: () => terminal.keyboard.drain(),
    write,
  });

  function draw(): void {
    const { size } = terminal;
    const resized = size.columns !== browser.state.size.columns || size.rows !== browser.state.size.rows;
    if (resized) browser.update((state) => select({ ...state, size }, state.at));
    // Writing the same frame over the first one shows no change.
    write(`\x1b[?25l\x1b[H${resized ? '\x1b[J' : ''}`);
    ink = render(<App browser={browser} palette={palette} />, {
      stdin: terminal.keyboard.stream as unknown as NodeJS.ReadStream,
      interactive: true,
      isScreenReaderEnabled: state.linear,
      incrementalRendering: true,
      maxFps: 1000,
      exitOnCtrlC: false,
      patchConsole: false,
    });
    ink.waitUntilExit().catch(browser.fail);
  }

  function erase(): void {
    ink?.unmount();
    ink = undefined;
  }

  /** Terminals differ in what a resize does to the screen, so nothing on it is trusted afterwards. */
  function redraw(): void {
    if (!ink) return;
    erase();
    write('\x1b[H\x1b[J');
    draw();
  }

  async function away<T>(work: () => T | Promise<T>): Promise<T> {
    erase();
    terminal.leave();
    try {
      return await work();
    } finally {
      terminal.enter();
      draw();
      // A resize meanwhile was reported to someone else.
      process.kill(process.pid, 'SIGWINCH');
    }
  }

  /** Stops the whole job, as the terminal would have if it were not in raw mode. */
  async function suspend(): Promise<void> {
    const stop = (): boolean => process.kill(0, 'SIGTSTP');
    process.off('SIGTSTP', suspend);
    if (ink) await away(stop).then(() => terminal.listen(true));
    else stop();
    process.on('SIGTSTP', suspend);
  }

  draw();
  process.stdout.prependListener('resize', redraw);
  process.on('SIGTSTP', suspend);
  return {
    ended: browser.run(),
    unmount() {
      process.stdout.off('resize', redraw);
      process.off('SIGTSTP', suspend);
      browser.close();
      erase();
    },
  };
}

function write(text: string): void {
  process.stdout.write(text);
}
