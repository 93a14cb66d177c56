import type { Command } from 'commander';
import { planRename, runRename } from '../../actions/rename.ts';
import { type ChangeOptions, SESSION_HELP, withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson, say } from '../output.ts';

export function define(command: Command, invocation: Invocation): void {
  withChangeOptions(command)
    .argument('<session>', SESSION_HELP)
    .argument('<name>', 'the new name; put -- before one that starts with a dash')
    .action(async (text: string, newName: string, { dryRun = false, json }: ChangeOptions) => {
      const [session, catalog] = [await invocation.exactly(text), await invocation.catalog()];
      const plan = planRename(catalog, session, newName);
      const { name, summary, warnings } = plan;
      if (!dryRun) await runRename(catalog, plan);
      if (json) return printJson({ id: session.id, name, previousName: plan.session.name, dryRun, summary, warnings });
      if (dryRun) print(summary.join('\n'));
      else say(`Renamed "${plan.session.title}" to "${name}".`);
      say(warnings.join('\n'));
    });
  withExamples(command, {
    'reprise rename 3f2a91 auth-refactor': 'name a session by the start of its id',
    'reprise rename auth-refactor "Auth, second try"': 'change a name',
  });
}
