import { constants } from 'node:os';
import { execa, type Options } from 'execa';
import { EXIT, Failure } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import { APPROVAL_VARIABLE, type Launch } from './launch.ts';

/** A launch, with the absolute path of its program and the environment that it inherits. */
export interface Start {
  path: string;
  launch: Launch;
  host: Host;
}

/** Gives Claude Code the terminal until it ends, and returns its exit code. */
export async function runInTerminal(start: Start): Promise<number> {
  const child = execa(start.path, start.launch.argv.slice(1), { ...optionsFor(start), stdio: 'inherit' });
  // The terminal sends its own signals to Claude Code too, so passing them on would double them.
  const stop = onSignals(['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'], (signal) => {
    if (signal === 'SIGTERM' || signal === 'SIGHUP') child.kill(signal);
  });
  const { exitCode, signal, originalMessage } = await child.finally(stop);
  if (exitCode !== undefined) return exitCode;
  if (signal) return 128 + constants.signals[signal];
  throw new Failure(`Claude Code could not be started: ${originalMessage}`, EXIT.failed);
}

export function optionsFor({
  launch: { cwd, env },
  host,
}: Start): Pick<Options, 'cwd' | 'env' | 'extendEnv'> & { reject: false } {
  // An approval is for one run, and must not reach a run that is started from inside it.
  return { cwd, env: { ...host.env, [APPROVAL_VARIABLE]: undefined, PWD: cwd, ...env }, extendEnv: false, reject: false };
}

/** Keeps reprise alive through these signals, so that it can tidy up after its child. Returns the way to stop. */
export function onSignals(signals: NodeJS.Signals[], listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of signals) process.on(signal, listener);
  return () => {
    for (const signal of signals) process.off(signal, listener);
  };
}
