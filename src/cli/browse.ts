import { onExit } from 'signal-exit';
import { Catalog } from '../catalog/catalog.ts';
import { paletteFor } from '../text/span.ts';
import type { Ending } from '../tui/browser.ts';
import { Terminal } from '../tui/terminal.ts';
import { firstScreen, firstState } from './first-screen.ts';
import { say } from './output.ts';

export interface Start {
  query: string;
  here: boolean;
  claudeFlags: string[];
}

/** Opens the browser, then whatever was chosen in it. Gives the exit code. */
export async function browse(catalog: Catalog, start: Start): Promise<number> {
  const ending = await inBrowser(catalog, start);
  if (typeof ending === 'number') return ending;
  if (ending !== 'demo') {
    say(ending.warnings.join('\n'));
    return ending.run();
  }
  const { inDemo } = await import('./demo.ts');
  return inDemo(catalog.host, (host) => {
    const demo = new Catalog(host);
    return browse(demo, { query: '', here: false, claudeFlags: [] }).finally(() => demo.close());
  });
}

/** The terminal is as it was found when this settles, and also if a signal ends the process first. */
async function inBrowser(catalog: Catalog, start: Start): Promise<Ending> {
  const [terminal, palette] = [new Terminal(), paletteFor(true, catalog.host.env)];
  let unmount = (): void => {};
  const restore = (): void => {
    unmount();
    terminal.leave();
  };
  let fail = (_error: unknown): void => {};
  const accident = new Promise<Ending>((_, reject) => (fail = reject));
  const forget = onExit(restore);
  process.on('uncaughtException', fail);
  try {
    terminal.enter();
    const state = firstState(catalog, start, terminal.size);
    if (!state.linear) process.stdout.write(firstScreen(state, palette));
    await (await import('../tui/yoga.ts')).prepareYoga();
    const mounted = (await import('../tui/mount.tsx')).mount(catalog, state, {
      terminal,
      palette,
      claudeFlags: start.claudeFlags,
    });
    unmount = mounted.unmount;
    return await Promise.race([mounted.ended, accident]);
  } finally {
    restore();
    forget();
    process.off('uncaughtException', fail);
  }
}
