import { millisecondsInDay } from 'date-fns/constants';
import type { Session } from '../session/session.ts';

const TWO_DIGITS = Array.from({ length: 100 }, (_, number) => String(number).padStart(2, '0'));

const dates = new Map<number, string | undefined>();

/** A session as `--json` prints it. Scripts depend on these fields. */
export function sessionJson(session: Session): Record<string, unknown> {
  const { id, name, title, state, flags, cwd, project, gitBranch, path, bytes, parentId, pending, facts } = session;
  return {
    id,
    name,
    title,
    state,
    flags,
    attention: session.attention,
    cwd,
    project,
    gitBranch,
    path,
    createdAt: isoTime(session.createdAt),
    updatedAt: isoTime(session.updatedAt),
    expiresAt: isoTime(session.expiresAt),
    bytes,
    turns: facts.turns,
    contextTokens: facts.tail.contextTokens ?? null,
    model: facts.tail.model ?? null,
    parentId,
    error: facts.tail.error ?? session.unavailable?.reason ?? null,
    pending: pendingJson(pending),
  };
}

export function pendingJson(pending: Session['pending']): Record<string, unknown> | null {
  return (
    pending && { id: pending.id, tool: pending.tool, input: pending.input, reason: pending.reason, since: isoTime(pending.since) }
  );
}

/** `toISOString`, which is slow, once for each day. A retention of a million years is past the last date there is, which gives null. */
export function isoTime(time: number | null | undefined): string | null {
  if (time === null || time === undefined) return null;
  const day = Math.floor(time / millisecondsInDay);
  if (!dates.has(day)) dates.set(day, new Date(day * millisecondsInDay).toJSON()?.slice(0, -'00:00:00.000Z'.length));
  const date = dates.get(day);
  if (!date) return null;
  const ms = (time - day * millisecondsInDay) | 0;
  return `${date}${two(ms / 3.6e6)}:${two((ms / 6e4) % 60)}:${two((ms / 1e3) % 60)}.${two((ms / 10) % 100)}${ms % 10}Z`;
}

function two(amount: number): string | undefined {
  return TWO_DIGITS[amount | 0];
}
