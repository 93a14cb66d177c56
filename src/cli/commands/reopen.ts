import type { Command } from 'commander';
import { planReopen, runReopen } from '../../actions/reopen.ts';
import { type ChangeOptions, withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson, say } from '../output.ts';

export function define(command: Command, invocation: Invocation): void {
  withChangeOptions(command).action(async ({ dryRun, json }: ChangeOptions) => {
    const catalog = await invocation.catalog();
    const plan = planReopen(catalog, invocation.claudeFlags);
    const { sessions, commands, warnings } = plan;
    const opened = plan.inTmux && !dryRun;
    say([...warnings, ...plan.summary].join('\n'));
    if (opened) await runReopen(catalog, plan);
    if (json) {
      const rows = sessions.map(({ id, title, cwd }, index) => ({ id, title, cwd, command: commands[index] }));
      printJson({ sessions: rows, opened, warnings });
    } else if (!opened && commands.length > 0) print(commands.join('\n'));
  });
  withExamples(command, {
    'reprise list is:was-open': 'see what was lost',
    'reprise reopen': 'in tmux, a window for each; elsewhere, the commands to run',
  });
}
