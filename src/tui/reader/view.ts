import { type Mention, mentionsIn, restyle } from '../../text/mentions.ts';
import type { Line, Style } from '../../text/span.ts';
import { grouped } from '../../text/units.ts';
import { clip } from '../../text/width.ts';
import { compareSpots } from './book.ts';
import type { Position, Row } from './layout.ts';

export const GUTTER = 2;

const MATCH: Style = { colour: 'yellow', underline: true, bold: true, dim: false };
const CURRENT_MATCH: Style = { colour: 'yellow', inverse: true, dim: false };

export interface ReaderView {
  /** Safe, and exactly as many as there are rows. */
  lines: Line[];
  status: Line;
  /** The selected turn and the number of turns; null while they are being counted. */
  turn: number | null;
  turns: number | null;
  query: string;
}

export interface Scene {
  rows: Row[];
  size: { columns: number; rows: number };
  /** The selected turn, as the number of turns after it. */
  selected: number;
  words: string[];
  hit: Position | undefined;
}

export function sceneLines({ rows, size, selected, words, hit }: Scene): Line[] {
  const mentions = new Map<Line[], Mention[]>();
  const lines = rows.map((row): Line => {
    const { passage, lines, line } = row;
    if (!mentions.has(lines)) mentions.set(lines, words.length > 0 ? mentionsIn(lines, words) : []);
    let content = lines[line] ?? [];
    for (const mention of mentions.get(lines)?.filter((part) => part.line === line) ?? []) {
      const current = hit && compareSpots(hit, row) === 0 && hit.line === mention.startLine;
      content = restyle(content, mention, current ? CURRENT_MATCH : MATCH);
    }
    const marked = passage.laterTurns === selected && !(passage.look === 'turn' && line === 0);
    return clip([marked ? { text: '▌ ', colour: 'cyan' } : { text: '  ' }, ...content], size.columns);
  });
  if (lines.length === 0) lines.push(clip([{ text: '  There is no conversation in this session.', dim: true }], size.columns));
  return Array.from({ length: size.rows }, (_, index) => lines[index] ?? []);
}

export function statusLine(turn: number | null, turns: number | null, place: string, note: string): Line {
  const counted = turns === null ? 'counting turns…' : turn && `turn ${grouped(turn)} of ${grouped(turns)}`;
  const where = [counted, place].filter(Boolean).join(' · ');
  return [
    { text: where, dim: true },
    ...(note
      ? [
          { text: ' · ', dim: true },
          { text: note, colour: 'yellow' as const },
        ]
      : []),
  ];
}
