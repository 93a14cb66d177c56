import type { Outline, Session } from '../session/session.ts';
import type { Catalog } from './catalog.ts';

export const SCOPES = ['all', 'repository', 'worktree'] as const;

export type Scope = (typeof SCOPES)[number];

/** The sessions that belong where reprise was started. Outside git, that is the folder itself. */
export function inScope(catalog: Catalog, scope: Scope, among?: Session[]): Session[] {
  if (scope === 'all') return among ?? catalog.sessions;
  const here = catalog.survey.places.of(catalog.host.cwd);
  const key = scope === 'repository' ? 'project' : 'worktree';
  const belongs = (outline: Outline): boolean => outline[key] === here[key];
  return among?.filter(belongs) ?? catalog.where(belongs);
}
