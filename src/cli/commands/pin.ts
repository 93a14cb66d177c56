import type { Command } from 'commander';
import { planPin, runPin } from '../../actions/pin.ts';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { definePinning } from '../pinning.ts';

export function define(command: Command, invocation: Invocation): void {
  withExamples(definePinning(command, invocation, { label: 'Pinning:', plan: planPin, run: runPin }), {
    'reprise pin auth-refactor': 'keep it, however long it lies unused',
    'reprise list is:expiring is:named': 'see which named sessions the sweep is about to take',
  });
}
