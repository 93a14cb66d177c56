import type { Command } from 'commander';
import { describe } from '../../actions/describe.ts';
import { cardLines } from '../../text/call.ts';
import { type Details, detailLines } from '../../text/details.ts';
import { safeText } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { wrap } from '../../text/wrap.ts';
import { SESSION_HELP, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson } from '../output.ts';
import { isoTime, sessionJson } from '../session-json.ts';

const WIDEST = 110;

export function define(command: Command, invocation: Invocation): void {
  command
    .argument('<session>', SESSION_HELP)
    .option('--json', 'print JSON')
    .action(async (text: string, options: { json?: boolean }) => {
      const session = await invocation.likeliest(text, options);
      if (!session) return;
      const details = describe(await invocation.catalog(), session);
      if (options.json) printJson(detailsJson(details));
      else print(shownLines(details, Math.min(WIDEST, process.stdout.columns || Number(invocation.host.env.COLUMNS) || WIDEST)));
    });
  withExamples(command, {
    'reprise show auth-refactor': 'its state, and what resuming would do',
    'reprise show 3f2a9c --json | jq .pending': 'the call that it is waiting on',
  });
}

/** The preview, with the browser's Enter replaced by what the commands would do, and then the whole of a pending call. */
function shownLines(details: Details, cells: number): Line[] {
  const { session, outlook, now } = details;
  const verdict =
    outlook.cannotOpen ??
    `reprise resume opens it, and nothing runs until you type.\n${outlook.cannotContinue ? continueRefusal(details) : 'With --continue it sends the prompt.'}`;
  return [
    ...detailLines({ ...details, outlook: { ...outlook, summary: [] } }, cells),
    ...(session.pending ? [[], ...cardLines(session, now).flatMap((line) => wrap(line, cells, { indent: 2 }))] : []),
    [],
    // Commands stay on one line, so that they can be copied.
    ...safeText(verdict.trim())
      .split('\n')
      .map((text) => [{ text }]),
  ];
}

function continueRefusal({ outlook }: Details): string {
  return outlook.restraint === 'finished'
    ? ''
    : (outlook.cannotContinue ?? '').replace(/^.*? was not continued\./s, '--continue is refused.');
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
