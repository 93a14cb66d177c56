import type { Command } from 'commander';
import { planUnpin, runUnpin } from '../../actions/unpin.ts';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { definePinning } from '../pinning.ts';

export function define(command: Command, invocation: Invocation): void {
  withExamples(definePinning(command, invocation, { label: 'Unpinning:', plan: planUnpin, run: runUnpin }), {
    'reprise unpin auth-refactor': 'let it expire like any other session',
    'reprise list is:pinned': 'see what is pinned',
  });
}
