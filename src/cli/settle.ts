import type { Command } from 'commander';
import { cardFor } from '../actions/card.ts';
import { type DecisionOptions, planDecision } from '../actions/decide/plan.ts';
import { runDecision } from '../actions/decide/run.ts';
import { detachDecision } from '../actions/detach.ts';
import { Failure } from '../session/failure.ts';
import type { Question } from '../session/questions.ts';
import { cardLines } from '../text/call.ts';
import { commandFor } from '../text/command.ts';
import { safeLine } from '../text/safe.ts';
import { ask, canAsk, confirm } from './confirm.ts';
import { type ChangeOptions, SESSION_HELP } from './help.ts';
import type { Invocation } from './invocation.ts';
import { printLaunch, printReport, withLaunchOptions } from './launching.ts';
import { printJson, say } from './output.ts';

export type SettleOptions = ChangeOptions & Omit<DecisionOptions, 'callId'> & { call?: string; detach?: boolean };

/** What approve, answer and reject have in common. */
export function withDecisionOptions(command: Command): Command {
  return withLaunchOptions(
    command
      .argument('<session>', SESSION_HELP)
      .option('--call <id>', 'the call that you mean; refused if another is pending')
      .option('--detach', 'return at once; reprise show has the result later'),
  );
}

/** What approve and answer add. */
export function withRunOptions(command: Command): Command {
  return command
    .option('--note <text>', 'tell the model this as well')
    .option('--override-gate', 'switch your hooks off for this call, after they have deferred it again')
    .option('--again', 'run it although it may already have started')
    .option('--anyway', 'try it although its tool seems to be gone');
}

export async function settle(invocation: Invocation, name: string, options: SettleOptions): Promise<void> {
  const [session, catalog] = [await invocation.exactly(name), await invocation.catalog()];
  const { call, questions } = cardFor(catalog, session);
  const { verdict, dryRun, json } = options;
  const mustAsk = options.call === undefined && verdict !== 'reject' && !dryRun;
  const mustAnswer = verdict === 'answer' && options.answers?.length === 0 && canAsk();
  const showCard = (): void => say([...cardLines(session, invocation.host.now()), []]);
  if (mustAnswer) showCard();
  const answers = mustAnswer ? await askEach(questions) : options.answers;
  const plan = planDecision(catalog, session, {
    ...options,
    answers,
    callId: options.call ?? call.id,
    claudeFlags: invocation.claudeFlags,
  });
  if (dryRun) return printLaunch(plan, json);

  if (mustAsk && !mustAnswer) showCard();
  say([...(process.stderr.isTTY ? plan.summary : []), ...plan.warnings].join('\n'));
  if (mustAsk && !canAsk())
    throw new Failure(`Nothing was done: there is no terminal to ask on. To go ahead, pass --call ${call.id}`);
  if (mustAsk) await confirm(verdict === 'answer' ? 'Send this?' : 'Run it?');
  if (options.detach) {
    const pid = await detachDecision(catalog, plan);
    if (json) printJson({ id: session.id, outcome: 'detached', result: null, pending: null, pid });
    return say(`It is running in the background (pid ${pid}). For the result: ${commandFor('show', session)}`);
  }
  if (process.stderr.isTTY) say('Waiting for Claude Code. Ctrl+C cancels.');
  invocation.exitCode = printReport(plan.session, await runDecision(catalog, plan), options);
}

async function askEach(questions: Question[]): Promise<string[]> {
  const answers: string[] = [];
  for (const { question } of questions) answers.push(await ask(safeLine(question)));
  return answers;
}
