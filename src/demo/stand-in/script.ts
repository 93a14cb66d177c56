import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { jsonOf } from '../files.ts';
import type { Row } from '../row-log.ts';

export const SCRIPT_FILE = 'stand-in-script.json';

/** What the stand-in does in place of a plain reply, read from a file in the home. */
export interface Script {
  reply?: string;
  /** The turn ends in this API error. */
  error?: string;
  /** The model makes this call before it replies. */
  call?: { name: string; input: Row };
  /** Stops at that step for as long as the script says so. */
  hang?: Step;
  /** Dies at that step, as from `kill -9`. */
  crash?: Step;
}

/** While a tool runs, or while the model thinks. */
type Step = 'tool' | 'model';

/** The script, once it lets the stand-in pass a step. */
export async function reach(step: Step): Promise<Script> {
  for (;;) {
    if (!existsSync(homedir())) throw new Error('The home folder is gone.');
    const script: Script = jsonOf(join(homedir(), SCRIPT_FILE));
    if (script.crash === step) process.kill(process.pid, 'SIGKILL');
    if (script.hang !== step) return script;
    await setTimeout(20);
  }
}
