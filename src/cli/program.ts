import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT, Failure } from '../session/failure.ts';
import { safeText } from '../text/safe.ts';
import { COMMANDS, type CommandEntry, commandNamed } from './commands.ts';
import { withExamples } from './help.ts';
import type { Invocation } from './invocation.ts';
import { say } from './output.ts';
import { suggestCommand } from './suggest.ts';

export async function runProgram(invocation: Invocation, args: string[]): Promise<void> {
  const wantsHelp = args[0] === 'help' && (args.length === 1 || (args.length === 2 && commandNamed(args[1])));
  const words = wantsHelp ? [...args.slice(1), '--help'] : args;
  const entry = commandNamed(words[0]);
  const divide = entry?.launches && words.includes('--') ? words.indexOf('--') : words.length;
  invocation.claudeFlags = words.slice(divide + 1);
  // JSON given to --settings may hold secrets, and a title takes the place of the arguments in the process list.
  if (invocation.claudeFlags.length > 0) process.title = `reprise ${entry?.name}`;
  const command = entry ? await buildCommand(entry, invocation) : await buildRoot(invocation);
  try {
    await command.parseAsync(words.slice(entry ? 1 : 0, divide), { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    const advice = (!entry && suggestCommand(words[0])) || `See: ${command.name()} --help`;
    throw new Failure(`${error.message.replace(/^error: /, '')}\n${advice}`, EXIT.refused);
  }
}

export async function buildCommand({ name, summary, launches, load }: CommandEntry, invocation: Invocation): Promise<Command> {
  const command = blank(`reprise ${name}`).description(`${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`);
  (await load()).define(command, invocation);
  return launches ? command.usage(`${command.usage()} [-- CLAUDE_FLAGS]`) : command;
}

export async function buildRoot(invocation: Invocation): Promise<Command> {
  const { listSessions, withListOptions } = await import('./commands/list.ts');
  const root = withListOptions(blank('reprise'))
    .usage('[options] [query...]\n       reprise <command> [options]')
    .description('Find, resume, branch and purge Claude Code sessions.\nOpens the browser; without a terminal, lists.')
    .option('--demo', 'try reprise on a throwaway store (must come first)')
    .version(manifest.version, '-V, --version', 'print the version')
    .addHelpText('after', `\nCommands:\n${COMMANDS.map(({ name, summary }) => `  ${name.padEnd(12)}${summary}`).join('\n')}`)
    .action(async (words: string[], options) => {
      if (options.demo) throw new Failure('--demo must come first, as in: reprise --demo list');
      const { here, ...listOptions } = options;
      if (invocation.interactive && Object.keys(listOptions).length === 0) return invocation.browse(words, here);
      say(suggestCommand(words[0]));
      return listSessions(invocation, words, options);
    });
  return withExamples(root, {
    reprise: 'browse every session',
    'reprise webhook': 'start with a search',
    'reprise is:attention': 'what is waiting for you',
    'reprise resume --help': 'more about one command',
  });
}

function blank(name: string): Command {
  return new Command(name)
    .exitOverride()
    .helpOption('-h, --help', 'show this help')
    .configureOutput({ outputError: () => {}, writeErr: (text) => say(safeText(text).trimEnd()) });
}
