import type { Catalog } from '../../catalog/catalog.ts';
import { type HeadlessRun, runToEnd } from '../../claude/headless.ts';
import type { Launch } from '../../claude/launch.ts';
import type { Ruling, Steering } from '../../claude/protocol.ts';
import type { Decision, Outcome, RunReport } from '../../session/decision.ts';
import { messageOf } from '../../session/failure.ts';
import { recordDecision } from '../../vault/decisions.ts';
import { holding, remember, reportOn, starting } from '../launch/drive.ts';
import { spendPrompt } from '../prompt.ts';
import { type DecisionPlan, planDecision } from './plan.ts';

const HELD_BACK: Outcome[] = ['deferred-again', 'unavailable', 'denied'];

type Amend = (change: Partial<Decision>) => void;

/** Settles the call and lets the turn finish. `onStart` is called once nothing can refuse the decision any more. */
export function runDecision(catalog: Catalog, planned: DecisionPlan, onStart?: () => void): Promise<RunReport> {
  return holding(catalog, planned.session, async (held) => {
    const plan = planDecision(catalog, held, planned.options);
    const { session, note, card, options } = plan;
    const [{ verdict, callId }, { vault, host }] = [options, catalog];
    remember(catalog, session, plan.remember);
    const open = { overrode: false, released: false, outcome: null, result: null, endedAt: null };
    const amend = recordDecision(vault, session.id, { verdict, callId, tool: card.call.tool, note, at: host.now(), ...open });
    onStart?.();

    const run = await settle(catalog, plan, amend).catch((error) => {
      // In a detached run, this record is the only place where the error can be seen.
      amend({ outcome: 'failed', result: messageOf(error), endedAt: host.now() });
      throw error;
    });
    const report = reportOn(catalog, session, run);
    const isStillPending = report.pending?.id === callId;
    if (report.outcome === 'deferred' && isStillPending) report.outcome = 'deferred-again';
    else if (verdict !== 'reject' && run.deniedCalls.includes(callId)) report.outcome = 'denied';
    else if (report.outcome === 'completed' && isStillPending) report.outcome = 'failed';
    const { outcome, result } = report;
    amend({ outcome, result, endedAt: host.now(), ...(HELD_BACK.includes(outcome) ? { released: false } : {}) });
    if (!isStillPending && note === session.notes.prompt) spendPrompt(catalog, session);
    return report;
  });
}

/** One run is usually enough. An override or a dropped call ends its run early, and a sequel then tells the model. */
async function settle(catalog: Catalog, plan: DecisionPlan, amend: Amend): Promise<HeadlessRun> {
  const { method, override, options, prompt } = plan;
  const run = (launch: Launch, part: Part, message?: string): Promise<HeadlessRun> =>
    starting(catalog, launch, (start) => runToEnd(start, message, steer(plan, part, amend)));
  if (method === 'abandons') return run(plan.launch, 'sequel', prompt);

  let isPaused = method === 'pauses';
  let first = await run(plan.launch, isPaused ? 'call' : 'whole');
  if (override && !first.cancelled && first.result?.kind === 'deferred' && first.result.callId === options.callId) {
    amend({ overrode: true });
    first = await run(override, 'call');
    isPaused = true;
  }
  const needsSequel =
    first.result?.kind === 'unavailable' ? options.verdict === 'reject' : isPaused && first.result?.kind === 'completed';
  if (first.cancelled || !needsSequel) return first;
  const last = await run(plan.sequel, 'sequel', prompt);
  return { ...last, deniedCalls: [...first.deniedCalls, ...last.deniedCalls] };
}

/** What one run covers: the call, the rest of the turn, or both. */
type Part = 'call' | 'sequel' | 'whole';

function steer({ options: { verdict, callId }, card, note, input }: DecisionPlan, part: Part, amend: Amend): Steering {
  const rejection: Ruling = { decision: 'deny', reason: `The user rejected this call${note ? `: ${note}` : '.'}` };
  let isSettled = part === 'sequel';
  let isAllowed = false;
  return {
    input,
    stopsAfterCall: part === 'call',
    permits: (id) => isAllowed && id === callId,
    rule(id) {
      const isTheCall = id === callId && !isSettled;
      isSettled ||= isTheCall;
      if (id === callId && verdict === 'reject') return rejection;
      isAllowed = isTheCall;
      if (isTheCall) {
        // Stored first, so that after a crash the call is known to have been let go.
        amend({ released: true });
        return { decision: 'allow' };
      }
      const isGuarded = isSettled && part !== 'call' && card.gate !== 'gone';
      return isGuarded
        ? { decision: 'none' }
        : { decision: 'defer', reason: 'reprise deferred this call for a decision of its own.' };
    },
  };
}
