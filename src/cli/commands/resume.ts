import type { Command } from 'commander';
import type { ResumeOptions } from '../../actions/resume.ts';
import { briefly } from '../../catalog/optimiser.ts';
import { inScope } from '../../catalog/scope.ts';
import { EXIT, Failure } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import { type ChangeOptions, SESSION_HELP, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { withLaunchOptions } from '../launching.ts';
import { openSession } from '../open-session.ts';
import { say } from '../output.ts';

type Options = ResumeOptions & ChangeOptions;

export function define(command: Command, invocation: Invocation): void {
  command
    .argument('[session]', `${SESSION_HELP}; by default the newest one here that is not headless`)
    .option('--continue', 'send the resume prompt, so that it gets on with its work')
    .option('--prompt <text>', 'continue with this prompt')
    .option('--headless', 'continue without a terminal, and print the result');
  withLaunchOptions(command).action(async (name: string | undefined, options: Options) => {
    const session = await choose(invocation, name, options);
    if (session) await openSession(invocation, session, options);
  });
  withExamples(command, {
    'reprise resume auth-refactor': 'open it, from any folder',
    'reprise resume auth-refactor --prompt "Run the tests first"': 'open it and set it working',
    'reprise resume nightly --headless --json': 'finish an interrupted turn from a script',
    'reprise resume auth-refactor -- --add-dir ../api-types': 'pass a flag, which is then remembered',
  });
}

async function choose(invocation: Invocation, name: string | undefined, options: Options): Promise<Session | undefined> {
  if (name === undefined) return briefly(() => newestHere(invocation));
  // A guess may choose what is opened, never what is set working.
  const setsWorking = options.continue || options.headless || options.prompt !== undefined;
  return setsWorking ? invocation.exactly(name) : invocation.likeliest(name, options);
}

async function newestHere(invocation: Invocation): Promise<Session> {
  const catalog = await invocation.catalog();
  const isWanted = ({ flags }: Session): boolean => !flags.includes('headless') && !flags.includes('empty');
  const session = inScope(catalog, 'worktree').find(isWanted) ?? inScope(catalog, 'repository').find(isWanted);
  if (!session)
    throw new Failure(`No terminal session belongs to ${catalog.host.cwd}. To see them all: reprise list`, EXIT.notFound);
  say(`The newest session here is ${session.title}, ${session.id}.`);
  return session;
}
