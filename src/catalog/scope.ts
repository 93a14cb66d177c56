import type { Session } from '../session/session.ts';
import type { Catalog } from './catalog.ts';

export const SCOPES = ['all', 'repository', 'worktree'] as const;

export type Scope = (typeof SCOPES)[number];

/** The sessions that belong where reprise was started. Outside git, that is the folder itself. */
export function inScope(catalog: Catalog, scope: Scope, sessions = catalog.sessions): Session[] {
  if (scope === 'all') return sessions;
  const here = catalog.survey.places.of(catalog.host.cwd);
  const key = scope === 'repository' ? 'project' : 'worktree';
  return sessions.filter((session) => session[key] === here[key]);
}
