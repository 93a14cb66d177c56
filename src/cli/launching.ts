import type { Command } from 'commander';
import type { Launch } from '../claude/launch.ts';
import type { RunReport } from '../session/decision.ts';
import { EXIT } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { callHeadline } from '../text/call.ts';
import { shellCommand } from '../text/command.ts';
import { OUTCOME_WORDS } from '../text/decision.ts';
import { waysToDecide } from '../text/forecast.ts';
import { type ChangeOptions, withChangeOptions } from './help.ts';
import { print, printJson, say } from './output.ts';
import { pendingJson } from './session-json.ts';

interface Described {
  launch: Launch;
  prompt: string | null;
  summary: string[];
  warnings: string[];
}

export function withLaunchOptions(command: Command): Command {
  return withChangeOptions(
    command
      .option('--in <dir>', 'run it in this folder, now and from now on')
      .option('--forget-flags', 'drop the Claude Code flags remembered for this session'),
  );
}

/** What `--dry-run` shows. */
export function printLaunch(
  { launch: { cwd, argv, env }, prompt, summary, warnings }: Described,
  json: boolean | undefined,
): void {
  if (json) printJson({ cwd, argv, env, warnings, prompt, summary });
  else print([...summary, ...warnings, `Command: ${shellCommand(argv)}`].join('\n'));
}

/** Prints how a headless run ended, and gives the exit code. */
export function printReport(session: Session, { outcome, result, pending }: RunReport, { json }: ChangeOptions): number {
  if (json) printJson({ id: session.id, outcome, result, pending: pendingJson(pending) });
  else if (result && outcome !== 'failed') print(result);
  if (outcome !== 'completed') say(`${session.title}: ${OUTCOME_WORDS[outcome]}.`);
  if (outcome === 'failed') say(result);
  if (outcome === 'cancelled') return EXIT.cancelled;
  if (!pending || outcome === 'failed') return outcome === 'completed' ? EXIT.done : EXIT.failed;
  if (outcome === 'deferred-again') say('Satisfy the gate, or pass this one call by repeating the command with --override-gate.');
  else say(`Pending: ${callHeadline(pending)}\n${waysToDecide({ ...session, pending })}`);
  return EXIT.pending;
}
