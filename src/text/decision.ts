import type { Decision, Outcome } from '../session/decision.ts';

const VERBS = { approve: 'Approved', answer: 'Answered', reject: 'Rejected' };

export const OUTCOME_WORDS: Record<Outcome, string> = {
  completed: 'the turn finished',
  deferred: 'the turn went on, and another call now awaits a decision',
  'deferred-again': 'the gate deferred the call again, so it did not run',
  unavailable: 'the tool was unavailable, so the call did not run',
  denied: 'a hook or a permission rule denied the call, so it did not run',
  'max-turns': 'the run reached its turn limit',
  cancelled: 'the run was cancelled',
  failed: 'the run failed',
};

/** `Approved Bash: the turn finished.` `running` says that the decision is the one in hand. */
export function decisionSentence({ verdict, tool, overrode, outcome }: Decision, running = false): string {
  const unknown = running ? 'still running' : 'reprise was stopped before the result came';
  return `${VERBS[verdict]} ${tool}${overrode ? ', overriding the gate' : ''}: ${outcome ? OUTCOME_WORDS[outcome] : unknown}.`;
}
