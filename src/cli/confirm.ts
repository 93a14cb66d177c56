import { createInterface } from 'node:readline/promises';
import { EXIT, Failure } from '../session/failure.ts';
import { standardError } from './output.ts';

/** Whether there is a person to ask. Standard output may be a pipe. */
export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** One line from the user. Ctrl+C and Ctrl+D cancel. */
export async function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: standardError() });
  const closed = new AbortController();
  terminal.on('SIGINT', () => terminal.close()).on('close', () => closed.abort());
  try {
    return (await terminal.question(`${question} `, { signal: closed.signal })).trim();
  } catch {
    throw new Failure('\nCancelled.', EXIT.cancelled);
  } finally {
    terminal.close();
  }
}

/** Returns only on a yes. With no terminal it refuses, naming the option that answers in advance. */
export async function confirm(question: string, instead = '--yes'): Promise<void> {
  if (!canAsk()) throw new Failure(`Nothing was done: there is no terminal to ask on. To go ahead, pass ${instead}.`);
  if (!/^y(es)?$/i.test(await ask(`${question} [y/N]`))) throw new Failure('Cancelled.', EXIT.cancelled);
}
