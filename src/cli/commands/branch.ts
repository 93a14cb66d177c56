import { type Command, InvalidArgumentError } from 'commander';
import { type BranchPlan, planBranch, runBranch } from '../../actions/branch.ts';
import { Failure } from '../../session/failure.ts';
import { type ChangeOptions, SESSION_HELP, withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson, say } from '../output.ts';
import { withByteProgress } from '../progress.ts';

interface Options extends ChangeOptions {
  at?: number;
  name?: string;
  in?: string;
  resume: boolean;
}

export function define(command: Command, invocation: Invocation): void {
  withChangeOptions(command)
    .argument('<session>', SESSION_HELP)
    .option('--at <turn>', 'keep the history through this prompt (from 1) and its reply', parseTurn)
    .option('--name <name>', 'name the branch')
    .option('--in <dir>', 'work in another folder, such as a second worktree')
    .option('--no-resume', 'do not open it in Claude Code; --json implies this')
    .action((text: string, options: Options) => branch(invocation, text, options));
  withExamples(command, {
    'reprise branch auth-refactor': 'go on in a copy, and leave the original as it is',
    'reprise branch auth-refactor --at 3 --name auth-passkeys': 'go back to just after the third reply',
    'reprise branch auth-refactor --in ../api-second --no-resume': 'prepare a copy in another worktree, and print its id',
  });
}

async function branch(invocation: Invocation, text: string, options: Options): Promise<void> {
  const { at, name, in: folder, dryRun = false, json } = options;
  const session = await invocation.likeliest(text, options);
  if (!session) return;
  const opens = options.resume && !json;
  if (opens && folder === undefined && session.flags.includes('missing')) {
    throw new Failure(
      `The folder of ${session.title}, ${session.cwd}, no longer exists. Say where the branch should work with --in DIR.`,
    );
  }
  const catalog = await invocation.catalog();
  const plan = await withByteProgress('Reading', (update) => planBranch(catalog, session, { at, name, folder }, update));
  const created = dryRun ? undefined : await withByteProgress('Copying', (update) => runBranch(catalog, plan, update));
  if (json) return printJson(branchJson(plan, dryRun));

  say(plan.warnings.join('\n'));
  print(created ? created.id : [...plan.summary, ...(opens ? ['Then open it in Claude Code.'] : [])].join('\n'));
  if (created && opens) await (await import('../open-session.ts')).openSession(invocation, created);
}

function branchJson({ id, path, parent, name, cwd, turn, summary, warnings }: BranchPlan, dryRun: boolean): object {
  const made = dryRun ? { id: null, path: null } : { id, path };
  return { ...made, parentId: parent.id, name, cwd, turns: turn, dryRun, summary, warnings };
}

function parseTurn(value: string): number {
  if (!/^0*[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number, from 1.');
  return Number(value);
}
