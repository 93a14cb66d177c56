import type { Facts } from '../session/facts.ts';
import type { Row } from './transcript/row.ts';

/** The rows that Claude Code writes when a session changes folder. One still bound to a worktree would go back there. */
export function relocationRows(sessionId: string, facts: Facts, folder: string): Row[] {
  const unbind = facts.worktree ? [{ type: 'worktree-state', worktreeSession: null, sessionId }] : [];
  return [{ type: 'relocated', sessionId, relocatedCwd: folder }, ...unbind];
}
