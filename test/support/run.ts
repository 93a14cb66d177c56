import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Store } from './store.ts';

export const REPRISE = fileURLToPath(new URL('../../bin/reprise.js', import.meta.url));

export interface RunOptions {
  /** Added to the store's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** By default, the store's home. */
  cwd?: string;
  input?: string;
}

/** Runs the built program without a terminal. A last argument that is an object holds options. */
export function reprise(store: Store, ...args: (string | RunOptions)[]) {
  const words = args.filter((arg) => typeof arg === 'string');
  const options = args.find((arg) => typeof arg === 'object');
  return run(store, [process.execPath, REPRISE, ...words], options);
}

/** Runs any command in the store's environment. The final line break of its output is removed. */
export async function run(store: Store, [file = '', ...args]: string[], { env, cwd = store.home, input = '' }: RunOptions = {}) {
  const options = { env: { ...store.env, ...env }, extendEnv: false, cwd, input, reject: false, timeout: 50_000 };
  const { stdout, stderr, exitCode } = await execa(file, args, options);
  // Not enumerable, so that printing or matching a result does not parse it.
  return Object.defineProperty({ stdout, stderr, exitCode }, 'json', {
    get() {
      try {
        return JSON.parse(stdout);
      } catch (cause) {
        throw new Error(`Expected JSON, but the exit code was ${exitCode} and the output:\n${stdout}\n${stderr}`, { cause });
      }
    },
  }) as { stdout: string; stderr: string; exitCode: number | undefined; json: ReturnType<typeof JSON.parse> };
}
