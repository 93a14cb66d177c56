import type { Catalog } from '../catalog/catalog.ts';
import { type GateStatus, gateStatus, hasManagedHook } from '../claude/gate.ts';
import type { Layer } from '../claude/settings.ts';
import { mayHaveStarted, wasDeferredAgain } from '../session/decision.ts';
import type { PendingCall } from '../session/facts.ts';
import { Failure } from '../session/failure.ts';
import { type Question, questionsOf } from '../session/questions.ts';
import type { Session } from '../session/session.ts';
import { readDecisions } from '../vault/decisions.ts';

/** Claude Code looks for a deferred call only this far from the end of a transcript. */
const MARKER_REACH = 2 ** 20;

/** What bears on deciding a session's pending call. */
export interface Card {
  call: PendingCall;
  /** If there are any, the call is answered, not approved. */
  questions: Question[];
  gate: GateStatus;
  mayHaveStarted: boolean;
  /** The gate has deferred an approval of this call, and no managed hook watches the tool. */
  mayOverride: boolean;
  /** Why the call can only be rejected. */
  cannotApprove: string | null;
  warnings: string[];
}

export function cardFor(
  { survey, vault }: Catalog,
  session: Session,
  layers: Layer[] = survey.venue(session.cwd ?? '', session.notes.claudeFlags).layers,
): Card {
  const call = session.pending;
  if (!call) throw new Failure(`${session.title} has no deferred call: it is ${session.state}.`);
  const decisions = readDecisions(vault, session.id);
  const [gate, started] = [gateStatus(call, layers), mayHaveStarted(call, decisions)];
  return {
    call,
    questions: questionsOf(call),
    gate,
    mayHaveStarted: started,
    mayOverride: wasDeferredAgain(call, decisions) && !hasManagedHook(call.tool, layers),
    cannotApprove:
      session.bytes - call.offset > MARKER_REACH
        ? 'The call is more than 1 MiB from the end of the transcript, where Claude Code no longer finds it.'
        : null,
    warnings: [
      gate === 'gone' && 'The gate that deferred this call is no longer configured, so reprise defers every later call itself.',
      started && 'This call may already have started: an earlier run was cut off before its result was saved.',
    ].filter((warning) => warning !== false),
  };
}
