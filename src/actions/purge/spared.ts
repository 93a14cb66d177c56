import type { Session } from '../../session/session.ts';

/** Why `clean` leaves a session alone however old it is. */
export function whySpared({ state, flags, facts }: Session): string | undefined {
  if (state === 'running' || state === 'deferred' || state === 'unavailable') return state;
  if (flags.includes('damaged') && !facts.hasConversation) return 'unreadable';
  return (['pinned', 'named', 'unreadable'] as const).find((flag) => flags.includes(flag));
}
