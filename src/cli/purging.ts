import type { Command } from 'commander';
import type { Candidate } from '../actions/purge/candidates.ts';
import { type PurgePlan, runPurge } from '../actions/purge.ts';
import { type AskingOptions, agree, printAccount } from './account.ts';
import { withChangeOptions } from './help.ts';
import type { Invocation } from './invocation.ts';
import { say } from './output.ts';
import { withProgress } from './progress.ts';
import { isoTime } from './session-json.ts';

export interface PurgingOptions extends AskingOptions {
  permanent?: boolean;
}

export function withPurgingOptions(command: Command): Command {
  return withChangeOptions(command).option('--permanent', 'delete at once, with no way back').option('-y, --yes', 'do not ask');
}

/** Shows, confirms and runs the plan of `purge` or `clean`. */
export async function carryOut(invocation: Invocation, plan: PurgePlan, options: PurgingOptions): Promise<void> {
  const { permanent } = plan;
  if (options.dryRun || plan.candidates.length === 0)
    return printAccount(invocation, plan, options, {
      permanent,
      batch: null,
      bytes: plan.bytes,
      freed: 0,
      ...itemsJson(plan.candidates),
    });
  await agree(plan, permanent ? 'Delete for good?' : 'Move to the trash?', options.yes);
  const catalog = await invocation.catalog();
  const outcome = await withProgress('Purging:', (onProgress) => runPurge(catalog, plan, onProgress));
  const { batch, bytes, freed, purged } = outcome;
  printAccount(invocation, outcome, options, { permanent, batch, bytes, freed, ...itemsJson(purged) });
  if (batch && !options.json)
    say('To take it back: reprise undo\nThe space returns only when the trash is emptied: reprise trash empty');
}

function itemsJson(candidates: Candidate[]): object {
  const json = ({ id, title, project, reason, bytes, activeAt, paths, kept }: Candidate): object => ({
    id,
    title,
    project,
    reason,
    bytes,
    updatedAt: isoTime(activeAt),
    paths,
    kept: [...kept],
  });
  return {
    sessions: candidates.filter(({ session }) => session).map(json),
    leftovers: candidates.filter(({ session }) => !session).map(json),
  };
}
