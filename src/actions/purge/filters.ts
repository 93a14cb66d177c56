import type { Catalog } from '../../catalog/catalog.ts';
import { ignore, statIfPresent } from '../../claude/disk.ts';
import { Failure } from '../../session/failure.ts';
import { fold } from '../../session/fold.ts';
import { folderName } from '../../session/place.ts';
import { FILTERS, parseQuery, type Term } from '../../session/query.ts';
import type { Session } from '../../session/session.ts';
import { typedPath } from '../typed-path.ts';

type Placed = Partial<Pick<Session, 'project' | 'worktree' | 'cwd'>>;

/** The terms of `clean`, which are stricter than a search's: what it does not understand must not widen it. */
export function parseFilters(catalog: Catalog, filters: string[]): Term[] {
  const { terms, errors } = parseQuery(filters.join(' '));
  if (errors.length === 0 && filters.some((filter) => parseQuery(filter).terms.length === 0))
    errors.push('A filter is blank, perhaps because a variable is not set.');
  for (const term of terms) {
    if (!FILTERS.some((kind) => kind === term.kind)) {
      errors.push(`${term.source} is not a filter. clean takes only: ${FILTERS.map((kind) => `${kind}:`).join(' ')} not:`);
    } else if (term.kind === 'project' && !isKnownProject(catalog, term.text)) {
      errors.push(`${term.source} names no project. Give a whole folder name or path, as \`reprise list\` shows it.`);
    }
  }
  if (errors.length > 0) throw new Failure(errors.join('\n'));
  return terms;
}

/** Whether something passes the `project:` terms, each of which means a whole folder name or path. */
export function passesProjects(catalog: Catalog, terms: Term[], thing: Placed): boolean {
  return terms.every((term) => term.kind !== 'project' || isIn(catalog, term.text, thing) !== term.negated);
}

/** A path still counts once its last session has been cleaned, so that a cron job does not begin to fail. */
function isKnownProject(catalog: Catalog, text: string): boolean {
  if (catalog.sessions.some((session) => isIn(catalog, text, session))) return true;
  const path = pathOf(catalog, text);
  if (path === undefined || !statIfPresent(path, ignore)) return false;
  // A folder that merely holds projects matches none of them, which under `not:` would spare nothing.
  return !catalog.sessions.some(({ cwd }) => cwd && fold(cwd).startsWith(`${fold(path)}/`));
}

function isIn(catalog: Catalog, text: string, { project, worktree, cwd }: Placed): boolean {
  const path = pathOf(catalog, text);
  return [project, worktree, cwd].some(
    (folder) => folder && (fold(folder) === text || (path ? fold(folder) === fold(path) : fold(folderName(folder)) === text)),
  );
}

function pathOf({ host }: Catalog, text: string): string | undefined {
  if (!/\/|^(~|\.\.?)$/.test(text)) return undefined;
  return typedPath(host, text);
}
