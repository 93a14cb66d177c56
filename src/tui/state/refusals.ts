import { selectedSession, targets } from './list.ts';
import type { State } from './state.ts';

type Refusal = string | undefined;

export function noSession(state: State): Refusal {
  return selectedSession(state) ? undefined : 'no session is selected';
}

export function noRows(state: State): Refusal {
  return state.marks.size > 0 ? undefined : noSession(state);
}

export function noCall(state: State): Refusal {
  return targets(state).some(({ pending, holder }) => pending && !holder) ? undefined : 'no call is waiting';
}

export function notStalled(state: State): Refusal {
  return selectedSession(state)?.stalled.length ? busy(state) : 'none has stalled';
}

export function notMissing(state: State): Refusal {
  return selectedSession(state)?.flags.includes('missing') ? undefined : 'no folder is missing';
}

export function noLostSession({ overview }: State): Refusal {
  return overview.lost > 0 ? undefined : 'none was lost';
}

export function noExpiring({ overview }: State): Refusal {
  return overview.expiring.length > 0 ? undefined : 'none is at risk';
}

function busy(state: State): Refusal {
  const session = selectedSession(state);
  if (session?.holder) return 'it is running';
  return session?.pending ? 'a call is waiting' : undefined;
}
