import { millisecondsInDay, millisecondsInHour } from 'date-fns/constants';
import { activeAt, type Flag, type Session, type State } from './session.ts';

const EXPIRY_WARNING = 7 * millisecondsInDay;
const ATTENTION_SPAN = 3 * millisecondsInDay;
const LONG_CONTEXT_TOKENS = 100_000;
const SUBAGENT_TOOLS = ['Agent', 'Task'];

/** What the flags depend on, beyond the session itself. */
export interface Circumstances {
  now: number;
  staleAfter: number;
  folderExists: boolean;
  pinned: boolean;
  unreadable: boolean;
  /** When a terminal process last showed life before it died holding the session. */
  crashedAt: number | null;
}

export function stateOf({ holder, pending, unavailable, facts }: Session): State {
  if (holder) return 'running';
  if (pending) return unavailable ? 'unavailable' : 'deferred';
  return facts.tail.ending;
}

export function flagsOf(session: Session, circumstances: Circumstances): Flag[] {
  const { now, staleAfter, folderExists, pinned, unreadable, crashedAt } = circumstances;
  const { facts, holder, expiresAt, damage } = session;
  const age = now - activeAt(session);
  const flags: Flag[] = [];
  if (isOverAge(session, now)) flags.push('over-age');
  if (holder?.waitingFor) flags.push('waiting');
  if (!holder && crashedAt !== null && facts.hasConversation) flags.push('was-open');
  if (isStalled(session)) flags.push('stalled');
  if (expiresAt !== null && expiresAt - now <= EXPIRY_WARNING) flags.push('expiring');
  if (!holder && age > staleAfter) flags.push('stale');
  if (session.cwd !== null && !folderExists) flags.push('missing');
  if (!holder && (facts.tail.contextTokens ?? 0) > LONG_CONTEXT_TOKENS && age > millisecondsInHour) flags.push('long-context');
  if (facts.headless) flags.push('headless');
  if (session.name) flags.push('named');
  if (pinned) flags.push('pinned');
  if (session.parentId) flags.push('fork');
  if (!facts.hasConversation && !damage) flags.push('empty');
  if (damage) flags.push(unreadable ? 'unreadable' : 'damaged');
  return flags;
}

/** What is paused always counts; a mishap only while it is fresh, so that the count can reach zero. */
export function needsAttention(session: Session, { now, crashedAt }: Circumstances): boolean {
  const { state, flags } = session;
  if (state === 'unavailable' || state === 'deferred' || flags.includes('waiting')) return true;
  if (flags.includes('was-open') && now - Math.max(crashedAt ?? 0, activeAt(session)) <= ATTENTION_SPAN) return true;
  return (
    now - activeAt(session) <= ATTENTION_SPAN && (state === 'failed' || state === 'interrupted' || flags.includes('stalled'))
  );
}

/** An unfinished turn that has waited too long to be continued safely. */
export function isOverAge(session: Session, now: number): boolean {
  return session.limit !== null && now - activeAt(session) > session.limit.ms;
}

function isStalled({ stalled, holder, pending, facts }: Session): boolean {
  if (stalled.length > 0) return true;
  // Older versions keep no file of their own for a subagent: its call is simply left open.
  return !holder && !pending && Boolean(facts.tail.openCalls?.some(({ tool }) => SUBAGENT_TOOLS.includes(tool)));
}
