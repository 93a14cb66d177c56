import type { Paced } from '../../claude/transcript/live-branch.ts';
import { fold } from '../../session/fold.ts';
import { mentionsIn } from '../../text/mentions.ts';
import type { Passage } from '../../text/passage.ts';
import { type Book, compareSpots, type Direction, type Found } from './book.ts';
import type { Layout, Position } from './layout.ts';

export type Hit = Found & Position;

export interface Quest {
  /** Folded; any one of them is a match. */
  words: string[];
  /** Look only in what the user and Claude said. */
  spokenOnly?: boolean;
}

const SPOKEN: Passage['look'][] = ['prompt', 'aside', 'reply'];

/** The first line with a match from a position on, its own included. The fold that hides it is opened. */
export function* findFrom(
  book: Book,
  layout: Layout,
  quest: Quest,
  from: Position,
  direction: Direction,
): Paced<undefined, Hit | undefined> {
  for (const found of book.walk(from, direction)) {
    yield;
    if (!found || !holds(found.passage, quest)) continue;
    const earlier = layout.revealed;
    if (found.passage.under) layout.revealed = { page: found.page, index: found.index - found.passage.under };
    const starts = mentionsIn(layout.linesOf(found), quest.words).map(({ startLine }) => startLine);
    // A match can be out of sight: in Markdown's own marks, or wrapped over three lines.
    const lines = starts.length > 0 ? starts : [found.passage.spaced ? 1 : 0];
    const ahead = lines.filter((line) => compareSpots(found, from) !== 0 || (line - from.line) * direction >= 0);
    const line = ahead.at(direction > 0 ? 0 : -1);
    if (line !== undefined) return { ...found, line };
    layout.revealed = earlier;
  }
  return undefined;
}

function holds({ look, text, label }: Passage, { words, spokenOnly }: Quest): boolean {
  if (spokenOnly && !SPOKEN.includes(look)) return false;
  // A fold's gist is repeated under it, where it is whole.
  const folded = fold(label?.name[0]?.text ?? text);
  const shown = look === 'reply' ? folded.replace(/[*`]/g, '') : '';
  return words.some((word) => folded.includes(word) || shown.includes(word));
}
