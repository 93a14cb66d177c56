import { onExit } from 'signal-exit';
import { createDemo } from '../demo/store.ts';
import type { Host } from '../session/host.ts';

/** Runs reprise against a throwaway home, which is removed however the process ends. */
export async function inDemo(host: Host, run: (host: Host) => Promise<number>): Promise<number> {
  const demo = createDemo([process.execPath, host.entry, '--stand-in'], host.env);
  onExit(() => demo.remove());
  return run({ ...host, env: demo.env, cwd: demo.cwd });
}
