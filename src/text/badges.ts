import type { Flag, Session, State } from '../session/session.ts';
import type { Colour, Line } from './span.ts';

export const STATE_COLOURS: Record<State, Colour | undefined> = {
  running: 'green',
  unavailable: 'red',
  deferred: 'magenta',
  failed: 'red',
  interrupted: 'yellow',
  cancelled: undefined,
  idle: undefined,
};

/** The flags that ask for something to be done, most pressing first. */
const LOUD_FLAGS: Flag[] = [
  'unreadable',
  'waiting',
  'over-age',
  'was-open',
  'stalled',
  'missing',
  'expiring',
  'damaged',
  'empty',
];

/** The words that a row wears: its state unless that is ordinary, then its pressing flags. */
export function badges(session: Session): Line {
  const { state, flags } = session;
  const colour = STATE_COLOURS[state];
  // Most old sessions are about to expire, so that is news only for one that somebody cares about.
  const loud = LOUD_FLAGS.filter((flag) => flags.includes(flag) && (flag !== 'expiring' || session.name || session.pending));
  const words: Line = [
    ...(colour ? [{ text: state, colour }] : []),
    ...loud.map((text) => (['missing', 'empty'].includes(text) ? { text, dim: true } : { text, colour: 'yellow' as const })),
  ];
  return words.flatMap((word, index) => (index > 0 ? [{ text: ' ' }, word] : [word]));
}
