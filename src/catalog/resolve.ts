import { resolve } from 'node:path';
import { EXIT, Failure } from '../session/failure.ts';
import { fold } from '../session/fold.ts';
import type { Outline, Session } from '../session/session.ts';
import type { Catalog } from './catalog.ts';
import { inScope } from './scope.ts';

export const SHORTEST_PREFIX = 6;

/** SESSION named no session, or several. */
export class Unresolved extends Failure {
  readonly text: string;
  readonly candidates: Session[];

  constructor(text: string, candidates: Session[]) {
    super(
      candidates.length > 0
        ? `"${text}" could be any of ${candidates.length} sessions. Name one by its id:`
        : `No session has the id, name or title "${text}".`,
      candidates.length > 0 ? EXIT.refused : EXIT.notFound,
    );
    this.text = text;
    this.candidates = candidates;
  }
}

/** The one session that SESSION names. For anything that changes or runs something. */
export function resolveExactly(catalog: Catalog, text: string, among?: Session[]): Session {
  const [only, ...others] = matches(catalog, text, among);
  if (!only || others.length > 0) throw new Unresolved(text, only ? [only, ...others] : []);
  return only;
}

/** For opening and showing: a repeated name means the one in this repository, then the newest within one repository. */
export function resolveLikeliest(catalog: Catalog, text: string): { session: Session; note: string | null } {
  const all = matches(catalog, text);
  const here = inScope(catalog, 'repository', all);
  const [session, ...others] = here.length > 0 ? here : all;
  const byPrefix =
    all.length > 1 && all.some(({ title }) => fold(title) !== fold(text.trim())) && all.some(({ id }) => id !== text);
  if (!session || byPrefix || others.some(({ project }) => project !== session.project)) throw new Unresolved(text, all);
  if (all.length === 1) return { session, note: null };
  const which = `${others.length > 0 ? 'the newest' : 'the one'}${here.length > 0 ? ' in this repository' : ''}`;
  return { session, note: `${all.length} sessions answer to "${text}"; this is ${which}, ${session.id}.` };
}

function matches(catalog: Catalog, text: string, among?: Session[]): Session[] {
  const wanted = fold(text.trim());
  const file = text.endsWith('.jsonl') ? resolve(catalog.host.cwd, text) : undefined;
  const isExact = ({ id, path }: Outline): boolean => id === wanted || id === text || path === file;
  const isPrefix = ({ id }: Outline): boolean => wanted.length >= SHORTEST_PREFIX && id.startsWith(wanted);
  const answers = (outline: Outline): boolean => isExact(outline) || isPrefix(outline) || fold(outline.title) === wanted;
  const found = among?.filter(answers) ?? catalog.where(answers);
  if (found.some(isExact)) return found.filter(isExact);
  // `/clear` passes a name on to a session that is still empty.
  const used = found.filter((session) => isPrefix(session) || !session.flags.includes('empty'));
  return used.length > 0 ? used : found;
}
