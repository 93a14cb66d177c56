import type { Session } from '../session/session.ts';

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

/** A retention of a million years is past the last date there is, which gives null. */
export function isoTime(time: number | null | undefined): string | null {
  return time === null || time === undefined ? null : new Date(time).toJSON();
}
