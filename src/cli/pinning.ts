import type { Command } from 'commander';
import type { planPin, runPin } from '../actions/pin.ts';
import type { Session } from '../session/session.ts';
import { printAccount, sessionsNamed } from './account.ts';
import { type ChangeOptions, SESSION_HELP, withChangeOptions } from './help.ts';
import type { Invocation } from './invocation.ts';
import { say } from './output.ts';
import { withProgress } from './progress.ts';

interface Verb {
  label: string;
  plan: typeof planPin;
  run: typeof runPin;
}

/** `pin` and `unpin` differ only in their action. */
export function definePinning(command: Command, invocation: Invocation, verb: Verb): Command {
  return withChangeOptions(command)
    .argument('<session...>', SESSION_HELP)
    .action(async (names: string[], options: ChangeOptions) => {
      const catalog = await invocation.catalog();
      const plan = verb.plan(catalog, await sessionsNamed(invocation, names));
      if (!options.dryRun) say(plan.warnings.join('\n'));
      const result = options.dryRun ? plan : await withProgress(verb.label, (onProgress) => verb.run(catalog, plan, onProgress));
      printAccount(invocation, result, options, { sessions: result.sessions.map(({ id, title }: Session) => ({ id, title })) });
    });
}
