import { onTestFinished } from 'vitest';
import { Pty, type PtyOptions } from './pty.ts';
import { REPRISE } from './run.ts';
import type { Store } from './store.ts';

export interface LaunchOptions extends Partial<PtyOptions> {
  args?: string[];
}

/** Starts the built program on a terminal, and waits until it has drawn something or ended. */
export async function launch(store: Store, { args = [], ...options }: LaunchOptions = {}): Promise<Pty> {
  const app = terminal(store, [process.execPath, REPRISE, ...args], options);
  await app.until(() => app.screen() !== '' || app.exitCode !== undefined, 'a first screen');
  return app;
}

/** Starts any command on a terminal, in the store's environment, until the current test ends. */
export function terminal(store: Store, command: string[], options: Partial<PtyOptions> = {}): Pty {
  const app = new Pty(command, { ...options, cwd: options.cwd ?? store.home, env: { ...store.env, ...options.env } });
  onTestFinished(() => app.close());
  return app;
}
