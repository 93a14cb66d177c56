import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { type SettleOptions, settle, withDecisionOptions, withRunOptions } from '../settle.ts';

export function define(command: Command, invocation: Invocation): void {
  withDecisionOptions(withRunOptions(command)).action((name: string, options: SettleOptions) =>
    settle(invocation, name, { ...options, verdict: 'approve' }),
  );
  withExamples(command, {
    'reprise approve nightly-deploy': 'see the call, and be asked',
    'reprise approve nightly-deploy --call toolu_01Ab --note "Staging only"': 'from a script',
    'reprise approve file-ticket -- --mcp-config jira.json --max-turns 3': 'supply a missing server, and limit the run',
  });
}
