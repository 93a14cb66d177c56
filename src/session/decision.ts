import type { PendingCall } from './facts.ts';

export const VERDICTS = ['approve', 'answer', 'reject'] as const;

/** How a headless run ended. `deferred` is a new call; `denied` means that a hook or a rule stopped the approved one. */
export const OUTCOMES = [
  'completed',
  'deferred',
  'deferred-again',
  'unavailable',
  'denied',
  'max-turns',
  'cancelled',
  'failed',
] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Outcome = (typeof OUTCOMES)[number];

const STOPPING_POINT = 'Finish only what was already asked, report, and stop.';

/** One attempt to settle a deferred call. */
export interface Decision {
  verdict: Verdict;
  callId: string;
  tool: string;
  /** The note, or the reason for a rejection. */
  note: string | null;
  at: number;
  overrode: boolean;
  /** reprise told Claude Code to go ahead with the call, and has not heard that it was held back. */
  released: boolean;
  /** Null while it runs, and for good if reprise died first. */
  outcome: Outcome | null;
  result: string | null;
  endedAt: number | null;
}

export interface RunReport {
  outcome: Outcome;
  /** The last result, or what went wrong. */
  result: string | null;
  pending: PendingCall | null;
}

/** Older versions of Claude Code do not record that a call began, so reprise's own record counts too. */
export function mayHaveStarted(call: PendingCall, decisions: Decision[]): boolean {
  return call.started || decisions.some(({ callId, released }) => callId === call.id && released);
}

export function wasDeferredAgain(call: PendingCall, decisions: Decision[]): boolean {
  return decisions.some(
    ({ callId, verdict, outcome }) => callId === call.id && verdict !== 'reject' && outcome === 'deferred-again',
  );
}

/** What the model is told after the call: the decision, the note and a stopping point. It never restates the task. */
export function decisionPrompt(verdict: Verdict, { tool }: PendingCall, note: string | null, started: boolean): string {
  const earlier = started ? ' An earlier attempt was cut off and may have taken effect, so check the real state first.' : '';
  const decision = {
    approve: `The user approved the pending ${tool} call. Its result is above; do not make the call again.`,
    answer: 'The user has answered your question.',
    reject: `The user rejected the pending ${tool} call, so it was not run. Do not retry it or work around the rejection.`,
  }[verdict];
  return [decision + earlier, note, STOPPING_POINT].filter(Boolean).join('\n\n');
}

/** Such a prompt is in the transcript as if the user had typed it. */
export function isDecisionPrompt(text: string): boolean {
  return text.startsWith('The user ') && text.endsWith(STOPPING_POINT);
}
