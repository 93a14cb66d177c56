import type { Command } from 'commander';
import { planPurge } from '../../actions/purge.ts';
import { sessionsNamed } from '../account.ts';
import { SESSION_HELP, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { withProgress } from '../progress.ts';
import { carryOut, type PurgingOptions, withPurgingOptions } from '../purging.ts';

export function define(command: Command, invocation: Invocation): void {
  withPurgingOptions(command)
    .argument('<session...>', SESSION_HELP)
    .action(async (names: string[], options: PurgingOptions) => {
      const [catalog, sessions] = [await invocation.catalog(), await sessionsNamed(invocation, names)];
      const plan = await withProgress('Checking forks:', (onProgress) =>
        planPurge(catalog, sessions, { permanent: options.permanent, onProgress }),
      );
      await carryOut(invocation, plan, options);
    });
  withExamples(command, {
    'reprise purge old-spike': 'move it to the trash, after asking',
    'reprise purge old-spike --dry-run --json': 'list every path that would move',
    'reprise purge 3f2a9c1e --permanent --yes': 'delete it now, even on a full disk',
  });
}
