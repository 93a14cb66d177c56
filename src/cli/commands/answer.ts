import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { type SettleOptions, settle, withDecisionOptions, withRunOptions } from '../settle.ts';

export function define(command: Command, invocation: Invocation): void {
  withDecisionOptions(withRunOptions(command))
    .argument('[answer...]', 'one for each question: a label, labels joined by commas, or any text')
    .action((name: string, answers: string[], options: SettleOptions) =>
      settle(invocation, name, { ...options, answers, verdict: 'answer' }),
    );
  withExamples(command, {
    'reprise answer pick-region': 'see the questions, and be asked each',
    'reprise answer pick-region --call toolu_01Ab Europe "Lint, Tests"': 'two questions, from a script',
  });
}
