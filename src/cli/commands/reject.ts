import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { type SettleOptions, settle, withDecisionOptions } from '../settle.ts';

export function define(command: Command, invocation: Invocation): void {
  withDecisionOptions(command.option('--reason <text>', 'tell the model why')).action(
    (name: string, { reason, ...options }: SettleOptions & { reason?: string }) =>
      settle(invocation, name, { ...options, note: reason, verdict: 'reject' }),
  );
  withExamples(command, {
    'reprise reject nightly-deploy --reason "We are in a freeze"': 'the call never runs, and the model hears why',
    'reprise reject file-ticket': 'free a session whose tool is gone',
  });
}
