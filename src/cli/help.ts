import type { Command } from 'commander';

export const SESSION_HELP = 'an id, an id prefix, or an exact name or title';

/** The options of every command that changes or launches something. */
export interface ChangeOptions {
  dryRun?: boolean;
  json?: boolean;
}

export function withChangeOptions(command: Command): Command {
  return command.option('--dry-run', 'say what would happen, and do nothing').option('--json', 'print JSON');
}

/** Ends a command's help with command lines and what each does. */
export function withExamples(command: Command, examples: Record<string, string>): Command {
  const lines = Object.entries(examples).map(([line, effect]) => `  # ${effect}\n  ${line}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
