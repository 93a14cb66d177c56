import { execa } from 'execa';
import { EXIT, Failure } from '../session/failure.ts';
import type { Host } from '../session/host.ts';

/** Runs one tmux command and returns what it printed. With `attach` it gets the terminal. */
export async function tmux({ env }: Host, args: string[], { attach = false } = {}): Promise<string> {
  // To tmux, an argument that ends in a semicolon ends the command.
  const words = args.map((arg) => arg.replace(/;$/, '\\;'));
  const stdio = attach ? (['inherit', 'inherit', 'pipe'] as const) : (['ignore', 'pipe', 'pipe'] as const);
  const { failed, stdout, stderr, shortMessage } = await execa('tmux', words, { env, extendEnv: false, stdio, reject: false });
  // An attached client that loses its server has said so on the terminal.
  if (failed && (stderr || !attach)) throw new Failure(`tmux failed: ${stderr || shortMessage}`, EXIT.failed);
  return stdout ?? '';
}
