import type { Command } from 'commander';
import type { Move } from '../../actions/rehome/move.ts';
import { planRehome, runRehome } from '../../actions/rehome.ts';
import { type AskingOptions, agree, printAccount } from '../account.ts';
import { withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { withProgress } from '../progress.ts';

export function define(command: Command, invocation: Invocation): void {
  withChangeOptions(command)
    .argument('<old>', 'the folder that has moved or gone; its subfolders count too')
    .argument('<new>', 'where its sessions are to resume')
    .option('-y, --yes', 'do not ask, even if the old folder still exists')
    .action(async (old: string, replacement: string, options: AskingOptions) => {
      const catalog = await invocation.catalog();
      const plan = planRehome(catalog, old, replacement);
      if (!options.dryRun) await agree(plan, 'Re-home anyway?', options.yes || !plan.stillThere);
      const result = options.dryRun ? plan : await withProgress('Moving:', (onProgress) => runRehome(catalog, plan, onProgress));
      printAccount(invocation, result, options, { from: plan.from, to: plan.to, sessions: result.moves.map(moveJson) });
    });
  withExamples(command, {
    'reprise rehome ~/src/api ~/work/api': 'the project has moved',
    'reprise rehome ~/src/api-wt/auth ~/src/api': 'a worktree was removed: go on in the main one',
    'reprise list is:missing': 'find the sessions whose folder has gone',
  });
}

function moveJson({ session, folder, path }: Move): object {
  return { id: session.id, title: session.title, cwd: folder, path };
}
