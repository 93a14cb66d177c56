import type { Account, Outcome } from '../actions/bulk.ts';
import { briefly } from '../catalog/optimiser.ts';
import { resolveExactly } from '../catalog/resolve.ts';
import { EXIT } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { grouped } from '../text/units.ts';
import { confirm } from './confirm.ts';
import type { ChangeOptions } from './help.ts';
import type { Invocation } from './invocation.ts';
import { print, printJson, say } from './output.ts';

const MOST_WARNINGS = 20;

export interface AskingOptions extends ChangeOptions {
  yes?: boolean;
}

/** Every name is resolved before anything is done, so one mistake stops them all. */
export function sessionsNamed(invocation: Invocation, names: string[]): Promise<Session[]> {
  return briefly(async () => {
    const catalog = await invocation.catalog();
    // A name costs a pass over every title, which a script's thousand ids need not pay.
    const [wanted, byId] = [new Set(names), new Map<string, Session[]>()];
    for (const session of catalog.where(({ id }) => wanted.has(id)))
      byId.set(session.id, [...(byId.get(session.id) ?? []), session]);
    return names.map((name) => resolveExactly(catalog, name, byId.get(name)));
  });
}

/** Shows a plan and returns only on a yes. With the yes given in advance, it shows just the warnings. */
export async function agree({ summary, warnings }: Account, question: string, yes = false): Promise<void> {
  say([...(yes ? [] : summary), ...warnings].join('\n'));
  if (!yes) await confirm(question);
}

/** A plan as the answer to `--dry-run`, or an outcome. Anything skipped makes the exit code 4. */
export function printAccount(invocation: Invocation, account: Account | Outcome, options: ChangeOptions, fields: object): void {
  const { summary, warnings } = account;
  if ('skipped' in account && account.skipped > 0) invocation.exitCode = EXIT.failed;
  if (options.json) {
    printJson({ dryRun: options.dryRun ?? false, ...fields, summary, warnings });
    return;
  }
  print(summary.join('\n'));
  say(warnings.slice(0, MOST_WARNINGS).join('\n'));
  if (warnings.length > MOST_WARNINGS) say(`And ${grouped(warnings.length - MOST_WARNINGS)} more.`);
}
