import type { Holder, Session } from '../session/session.ts';
import { STATE_COLOURS } from './badges.ts';
import type { Style } from './span.ts';
import { elapsed } from './units.ts';

const HOLDERS: Record<Holder['kind'], string> = {
  terminal: 'in a terminal',
  headless: 'headless',
  background: 'in the background',
  reprise: 'under reprise',
};

/** Not yet safe for a terminal. */
type Sentence = Style & { text: string };

/** What a session is waiting for, and anything else that is wrong with it. Nothing, for an ordinary one. */
export function situation(session: Session, now: number): Sentence[] {
  const { state, flags, pending, unavailable, damage } = session;
  const warnings = [
    flags.includes('was-open') && 'It was open in a terminal whose process died.',
    flags.includes('stalled') && 'A subagent stalled or was cut off, and will not restart by itself.',
    damage,
  ];
  return [
    { text: stateSentence(session, now), colour: STATE_COLOURS[state] },
    { text: state === 'running' ? null : (unavailable?.reason ?? pending?.reason) },
    ...warnings.map((text) => ({ text, colour: 'yellow' as const })),
  ].filter((sentence): sentence is Sentence => Boolean(sentence.text));
}

function stateSentence({ state, holder, pending, facts: { tail } }: Session, now: number): string | undefined {
  if (holder)
    return `Running ${HOLDERS[holder.kind]} (pid ${holder.pid})${holder.waitingFor ? `, waiting for you: ${holder.waitingFor}` : ''}.`;
  if (pending) {
    const waited = pending.since === null ? '' : ` for ${elapsed(now - pending.since)}`;
    return `Waiting on ${pending.tool}${waited}${state === 'unavailable' ? ', which is unavailable' : ''}.`;
  }
  if (state === 'failed') return `Failed: ${tail.error ?? 'an API error'}`;
  if (state === 'cancelled') return 'The last turn was cancelled.';
  if (state !== 'interrupted') return undefined;
  const tools = [...new Set(tail.openCalls?.map(({ tool }) => tool))];
  return tools.length > 0
    ? `Interrupted during ${tools.join(', ')}, with the outcome unknown.`
    : 'Interrupted before Claude answered.';
}
