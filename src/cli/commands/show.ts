import type { Command } from 'commander';
import { describe } from '../../actions/describe.ts';
import { callLines } from '../../text/call.ts';
import { type Details, detailLines } from '../../text/details.ts';
import { restraintReason } from '../../text/forecast.ts';
import { safeLine, safeText } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { wrap } from '../../text/wrap.ts';
import { SESSION_HELP, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson, sayProblems } from '../output.ts';
import { isoTime, sessionJson } from '../session-json.ts';

const WIDEST = 110;

export function define(command: Command, invocation: Invocation): void {
  command
    .argument('<session>', SESSION_HELP)
    .option('--json', 'print JSON')
    .action(async (text: string, options: { json?: boolean }) => {
      const session = await invocation.likeliest(text, options);
      if (!session) return;
      const catalog = await invocation.catalog();
      const details = describe(catalog, session);
      sayProblems(catalog.survey.problems);
      if (options.json) printJson(detailsJson(details));
      else print(shownLines(details, Math.min(WIDEST, process.stdout.columns || Number(invocation.host.env.COLUMNS) || WIDEST)));
    });
  withExamples(command, {
    'reprise show auth-refactor': 'its state, and what resuming would do',
    'reprise show 3f2a9c --json | jq .pending': 'the call that it is waiting on',
  });
}

/** The preview, then the whole of a pending call, and what the commands would do in place of the browser's Enter. */
function shownLines(details: Details, cells: number): Line[] {
  const { session, outlook } = details;
  const { pending, unavailable } = session;
  const searched = unavailable?.searched.length
    ? [[], [{ text: safeLine(`Looked for the server in: ${unavailable.searched.join(', ')}`) }]]
    : [];
  const call: Line[] = pending
    ? [[], [{ text: `The input of ${safeLine(pending.id)}:`, dim: true }], ...callLines(pending), ...searched]
    : [];
  // Commands stay on one line, so that they can be copied.
  const advice = safeText(adviceFor(details)).split('\n');
  return [
    ...detailLines({ ...details, outlook: { ...outlook, summary: [] } }, cells),
    ...call.flatMap((line) => wrap(line, cells, { indent: 2 })),
    [],
    ...advice.filter((text) => text !== unavailable?.reason).map((text) => [{ text }]),
  ];
}

function adviceFor({ session, outlook: { cannotOpen, restraint }, now }: Details): string {
  if (cannotOpen) return cannotOpen;
  const opens = 'reprise resume opens it, and nothing runs until you type.';
  if (restraint === 'finished') return opens;
  return `${opens}\n${restraint ? `${restraintReason(session, restraint, now)}, so --continue needs a fresh --prompt.` : 'With --continue it sends the prompt.'}`;
}

function detailsJson({ session, outlook, exchange, subagents, branches, decisions }: Details): Record<string, unknown> {
  const { holder, unavailable, limit, damage, swept, facts } = session;
  const { prompt, cannotOpen, cannotContinue, restored, notRestored } = outlook;
  return {
    ...sessionJson(session),
    holder,
    unavailable,
    limit,
    damage,
    swept,
    pullRequests: facts.pullRequests ?? [],
    lastPrompt: exchange?.prompt ?? null,
    lastReply: exchange?.reply ?? null,
    branches: branches.map(({ id }) => id),
    subagents: subagents.map((agent) => ({ ...agent, updatedAt: isoTime(agent.updatedAt) })),
    resume: { prompt, cannotOpen, cannotContinue, restored, notRestored },
    decisions: decisions.map((decision) => ({ ...decision, at: isoTime(decision.at), endedAt: isoTime(decision.endedAt) })),
  };
}
