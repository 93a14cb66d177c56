import { fold } from './fold.ts';
import { pullRequestKey, type Query, type Term } from './query.ts';
import { activeAt, type Flag, type Session } from './session.ts';

/** Whether a session passes every term that needs no conversation text. Empty sessions pass only when asked for. */
export function passesFilters(session: Session, { terms }: Query, now: number): boolean {
  if (session.flags.includes('empty') && !terms.some(asksForEmpty)) return false;
  return terms.every((term) => satisfies(session, term, now) !== term.negated);
}

/** A headless run that finished cleanly, which the unfiltered browser leaves out. */
export function isQuietRun({ state, flags, attention }: Session): boolean {
  return state === 'idle' && flags.includes('headless') && !flags.includes('pinned') && !attention;
}

function asksForEmpty(term: Term): boolean {
  return term.kind === 'is' && !term.negated && term.values.includes('empty');
}

/** Undefined for the terms that only a search can decide. */
function satisfies(session: Session, term: Term, now: number): boolean | undefined {
  switch (term.kind) {
    case 'is':
      return term.values.some((value) =>
        value === 'attention' ? session.attention : value === session.state || session.flags.includes(value as Flag),
      );
    case 'project':
      return holds(session.cwd, term.text) || holds(session.project, term.text);
    case 'branch':
      return holds(session.gitBranch, term.text);
    case 'tool':
      return holds(session.pending?.tool, term.text);
    case 'older':
      return now - activeAt(session) > term.amount;
    case 'newer':
      return now - activeAt(session) <= term.amount;
    case 'larger':
      return session.bytes > term.amount;
    case 'url':
      return session.facts.pullRequests?.some((url) => pullRequestKey(url) === term.text) ?? false;
    default:
      return undefined;
  }
}

function holds(text: string | null | undefined, part: string): boolean {
  return Boolean(text && fold(text).includes(part));
}
