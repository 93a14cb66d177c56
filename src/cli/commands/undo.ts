import type { Command } from 'commander';
import { planUndo } from '../../actions/restore.ts';
import { type ChangeOptions, withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { restore } from '../restoring.ts';

export function define(command: Command, invocation: Invocation): void {
  withChangeOptions(command).action(async (options: ChangeOptions) =>
    restore(invocation, planUndo(await invocation.catalog()), options),
  );
  withExamples(command, {
    'reprise undo': 'bring back the last purge or clean; again for the one before',
    'reprise undo --dry-run': 'see what that would be',
  });
}
