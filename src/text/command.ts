import type { Session } from '../session/session.ts';

/** Words as one line that a POSIX shell, or fish, reads back as the same words. */
export function shellCommand(words: string[]): string {
  // Even inside single quotes, fish lets a backslash escape a quote or another backslash.
  return words
    .map((word) => (/^[\w@+:,./-][\w@+=:,./-]*$/.test(word) ? word : `'${word.replace(/'|\\(?=['\\]|$)/g, "'\\$&'")}'`))
    .join(' ');
}

/** A reprise command for one session. It names the id, since a name can repeat or look like an option. */
export function commandFor(verb: string, { id }: Pick<Session, 'id'>, ...rest: string[]): string {
  return shellCommand(['reprise', verb, id, ...rest]);
}

export function resumeCommand(session: Pick<Session, 'id'>): string {
  return commandFor('resume', session);
}
