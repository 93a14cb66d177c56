import type { Host } from '../session/host.ts';
import { commandNamed } from './commands.ts';
import { Invocation } from './invocation.ts';
import { leaveTerminalAlone } from './leave-terminal.ts';
import { endQuietlyOnClosedPipe, reportError } from './output.ts';

/** Ways in that reprise uses to start parts of itself. */
const ROLES: Record<string, (host: Host, args: string[]) => Promise<number | undefined>> = {
  '--scan-worker': async () => void (await import('../catalog/scan-worker.ts')).serveScans(),
  '--stand-in': async (_, args) => (await import('../demo/stand-in.ts')).standIn(args),
  '--runner': async (host, args) => (await import('../actions/runner.ts')).serveRun(host, args),
  '--complete': async (host, args) => (await import('./complete.ts')).complete(host, args),
};

export async function main(entry: string): Promise<void> {
  const args = process.argv.slice(2);
  // Worker threads share the process's descriptors.
  if (args[0] !== '--scan-worker') leaveTerminalAlone();
  try {
    const host: Host = { env: process.env, cwd: workingFolder(), entry, now: Date.now };
    const role = Object.hasOwn(ROLES, args[0] ?? '') ? ROLES[args[0] ?? ''] : undefined;
    process.exitCode = await (role ? role(host, args.slice(1)) : run(host, args));
  } catch (error) {
    process.exitCode = reportError(error);
  }
}

async function run(host: Host, args: string[]): Promise<number> {
  endQuietlyOnClosedPipe();
  if (args[0] === '--demo') return (await import('./demo.ts')).inDemo(host, (demoHost) => dispatch(demoHost, args.slice(1)));
  return dispatch(host, args);
}

async function dispatch(host: Host, args: string[]): Promise<number> {
  const invocation = new Invocation(host);
  try {
    // The common case needs no argument parser, and so does not wait for one to load.
    if (invocation.interactive && !commandNamed(args[0]) && !args.some((arg) => arg.startsWith('-')))
      await invocation.browse(args);
    else await (await import('./program.ts')).runProgram(invocation, args);
    return invocation.exitCode;
  } finally {
    await invocation.finish();
  }
}

/** The shell may be standing in a worktree that has just been removed. */
function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    process.chdir('/');
    return process.env.PWD ?? '/';
  }
}
