import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import type { Row } from '../row-log.ts';

const FLAGS = [
  '-v, --version',
  '-p, --print',
  '-r, --resume <session>',
  '-n, --name <name>',
  '--verbose',
  '--debug',
  '--session-id <id>',
  '--model <model>',
  '--effort <level>',
  '--fallback-model <model>',
  '--max-turns <turns>',
  '--input-format <format>',
  '--output-format <format>',
  '--permission-mode <mode>',
  '--permission-prompt-tool <tool>',
  '--dangerously-skip-permissions',
  '--append-system-prompt <text>',
  '--setting-sources <sources>',
  '--strict-mcp-config',
  '--mcp-config <configs...>',
  '--plugin-dir <path>',
  '--add-dir <folders...>',
  '--allowedTools, --allowed-tools <tools...>',
  '--disallowedTools, --disallowed-tools <tools...>',
];

/** The command line, as far as it changes what the stand-in does. */
export interface Launch {
  prompt?: string;
  version?: boolean;
  print?: boolean;
  resume?: string;
  sessionId?: string;
  name?: string;
  inputFormat?: string;
  outputFormat?: string;
  permissionMode?: string;
  permissionPromptTool?: string;
  settings?: Row;
  mcpConfig?: string[];
  disallowedTools?: string[];
}

/** As in Claude Code, a list option swallows the words after it, and only the last `--settings` counts. */
export function parseLaunch(argv: string[]): Launch {
  const command = new Command('claude').argument('[prompt]').option('--settings <file-or-json>', '', jsonArgument);
  for (const flag of FLAGS) command.option(flag);
  command
    .exitOverride()
    .configureOutput({ outputError() {} })
    .parse(argv, { from: 'user' });
  return { ...command.opts(), prompt: command.args[0] };
}

/** An option's value that is either JSON or the path of a JSON file. */
export function jsonArgument(value: string): Row {
  return JSON.parse(value.trimStart().startsWith('{') ? value : readFileSync(value, 'utf8'));
}
