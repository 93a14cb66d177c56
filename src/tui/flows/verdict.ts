import type { Card } from '../../actions/card.ts';
import { type DecisionOptions, type DecisionPlan, planDecision } from '../../actions/decide/plan.ts';
import { detachDecision } from '../../actions/detach.ts';
import { ifPresent, ignore } from '../../claude/disk.ts';
import { messageOf } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import { callHeadline } from '../../text/call.ts';
import { decisionSentence } from '../../text/decision.ts';
import { count } from '../../text/units.ts';
import { readDecisions } from '../../vault/decisions.ts';
import type { Browser } from '../browser.ts';
import { accountLines, clearMarks, confirm, input, report, sentences, withProgress } from './dialogs.ts';
import { pathFrom, rehome } from './folder.ts';
import { askQuestions } from './questions.ts';

const VERBS = { approve: ['Approve', 'Approved'], answer: ['Answer', 'Answered'], reject: ['Reject', 'Rejected'] } as const;

/** Gives whether the call was sent on its way. */
export async function approve(
  browser: Browser,
  session: Session,
  card: Card,
  how: 'approve' | 'override' | 'retry',
): Promise<boolean> {
  const options: DecisionOptions = {
    verdict: card.questions.length > 0 ? 'answer' : 'approve',
    callId: card.call.id,
    again: card.mayHaveStarted,
    overrideGate: how === 'override',
    anyway: how === 'approve' && session.unavailable !== null,
    claudeFlags: browser.surroundings.claudeFlags,
  };
  const risk = { summary: [callHeadline(card.call)], warnings: card.warnings };
  if (options.again && !(await confirm(browser, 'Run it again?', risk, 'run it again'))) return false;
  if (options.verdict === 'answer') {
    options.answers = await askQuestions(browser, card.questions);
    if (!options.answers) return false;
  }
  if (how === 'retry') {
    const body = sentences([
      `Which file defines the server "${session.unavailable?.server}"? It is remembered for this session.`,
    ]);
    options.claudeFlags = await input(
      browser,
      { title: 'MCP configuration', body, placeholder: 'a path, such as ~/mcp.json' },
      (text) => {
        const claudeFlags = [...browser.surroundings.claudeFlags, '--mcp-config', pathFrom(browser, text)];
        if (!session.flags.includes('missing')) planDecision(browser.catalog, session, { ...options, claudeFlags });
        return claudeFlags;
      },
    );
    if (!options.claudeFlags) return false;
  }
  return settle(browser, session, options);
}

export function rejectOne(browser: Browser, session: Session, card: Card): Promise<boolean> {
  return settle(browser, session, {
    verdict: 'reject',
    callId: card.call.id,
    claudeFlags: browser.surroundings.claudeFlags,
  });
}

/** Rejects the calls that are shown, with one reason for all. */
export async function rejectAll(browser: Browser, sessions: Session[]): Promise<void> {
  const calls = sessions.flatMap((session) => (session.pending && !session.holder ? [{ session, call: session.pending }] : []));
  const body = sentences(calls.map(({ session, call }) => `${session.title}: ${callHeadline(call)}`));
  const heading = {
    title: `Reject ${count(calls.length, 'call')}`,
    body,
    placeholder: 'a reason (optional)',
    labels: { submit: 'reject' },
  };
  const reason = await input(browser, heading, (text) => text);
  if (reason === undefined) return;
  const warnings: string[] = [];
  await withProgress(browser, 'Rejecting', async (onProgress) => {
    for (const [index, { session, call }] of calls.entries()) {
      try {
        await send(
          browser,
          planDecision(browser.catalog, session, { verdict: 'reject', callId: call.id, note: reason || undefined }),
        );
      } catch (error) {
        warnings.push(`${session.title}: ${messageOf(error)}`);
      }
      onProgress(index + 1, calls.length);
    }
  });
  clearMarks(browser);
  await report(browser, { summary: [`Rejected ${count(calls.length - warnings.length, 'call')}.`], warnings });
}

/** The last step of any decision: its plan, and a note to go with it. */
async function settle(browser: Browser, chosen: Session, given: DecisionOptions): Promise<boolean> {
  const home = chosen.flags.includes('missing') ? await rehome(browser, chosen, { offerOnlyThis: true }) : { session: chosen };
  if (!home) return false;
  const plan = (note?: string): DecisionPlan => planDecision(browser.catalog, home.session, { ...given, in: home.folder, note });
  const [verb, done] = VERBS[given.verdict];
  const heading = {
    title: `${verb}: ${chosen.title}`,
    body: accountLines(plan()),
    placeholder: given.verdict === 'reject' ? 'a reason for Claude (optional)' : 'a note for Claude (optional)',
    labels: { submit: verb.toLowerCase() },
  };
  const decided = await input(browser, heading, (note) => plan(note || undefined));
  if (!decided) return false;
  await withProgress(browser, 'Starting Claude Code', () => send(browser, decided));
  browser.notify(`${done} ${chosen.title}. It goes on in the background.`);
  return true;
}

/** Starts the run, and says how it ended if the browser is still open then. */
async function send(browser: Browser, plan: DecisionPlan): Promise<void> {
  const { catalog } = browser;
  const { id, title } = plan.session;
  await detachDecision(catalog, plan);
  browser.update((state) => ({ ...state, criteria: { ...state.criteria, decided: [...state.criteria.decided, id] } }));
  const stop = catalog.subscribe(() => {
    const decision = ifPresent(id, () => readDecisions(catalog.vault, id), ignore)?.at(-1);
    // A notice now could cover what the user is deciding next.
    if (!decision?.outcome || browser.state.mode.kind !== 'list') return;
    stop();
    browser.notify(`${title}: ${decisionSentence(decision, false)}`, decision.outcome === 'completed' ? 'done' : 'problem');
  });
}
