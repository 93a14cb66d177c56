import { millisecondsInMinute } from 'date-fns/constants';
import { type Decision, isDecisionPrompt } from '../session/decision.ts';
import type { PendingCall } from '../session/facts.ts';
import type { Forecast } from '../session/forecast.ts';
import { activeAt, type Session, type Subagent } from '../session/session.ts';
import { callHeadline } from './call.ts';
import { decisionSentence } from './decision.ts';
import { dottedLines } from './dotted.ts';
import { CRAMPED_ROWS, titleLines } from './row.ts';
import { safeLine } from './safe.ts';
import { situation } from './situation.ts';
import type { Line, Style } from './span.ts';
import { count, duration, elapsed, shortAge, size, tilde } from './units.ts';
import { clip } from './width.ts';
import { firstLines, wrap } from './wrap.ts';

const LABEL_CELLS = 8;
const MOST_LISTED = 6;

export interface Details {
  session: Session;
  now: number;
  /** The user's home folder. */
  home: string;
  outlook: Forecast & {
    summary: string[];
    cannotOpen: string | null;
    cannotContinue: string | null;
    restored: string[];
    notRestored: string[];
  };
  exchange: { prompt: string | null; reply: string | null } | undefined;
  subagents: Subagent[];
  parent: Session | undefined;
  branches: Session[];
  decisions: Decision[];
  problems: string[];
}

export interface DetailOptions {
  /** The lines on offer. With few, the title and the gaps between sections are left out; what does not fit is cut off. */
  rows?: number;
}

/** A session described, most useful first. */
export function detailLines(details: Details, cells: number, { rows = Number.POSITIVE_INFINITY }: DetailOptions = {}): Line[] {
  const { session, outlook, exchange, now } = details;
  const cramped = rows < CRAMPED_ROWS;
  const paragraph = (text: string, style: Style = {}): Line[] => wrap([{ text: safeLine(text), ...style }], cells);
  /** Text beside a label, cut to at most `most` lines. */
  const labelled = (label: string, text: string | null | undefined, most = 4, style: Style = {}): Line[] => {
    if (!text) return [];
    const room = cells - LABEL_CELLS;
    const lines = wrap([{ text: safeLine(text.slice(0, 2 * (most + 1) * room)), ...style }], room);
    return firstLines(lines, most, room).map((line, index) => [
      { text: (index === 0 ? label : '').padEnd(LABEL_CELLS), dim: true },
      ...line,
    ]);
  };
  const list = (label: string, items: string[]): Line[] => {
    const hidden = Number.isFinite(rows) ? Math.max(0, items.length - MOST_LISTED) : 0;
    const shown = hidden > 0 ? [`${hidden} earlier`, ...items.slice(hidden)] : items;
    return shown.flatMap((item, index) => labelled(index === 0 ? label : '', item));
  };
  const sendsPrompt = outlook.enter === 'ask' || outlook.prompt.source === 'session';
  const share = cramped ? 1 : Math.min(12, Math.floor(rows / 6));

  const sections = [
    [...titleLines(session, cells, rows), ...summaryLines(details, cells, cramped)],
    [
      ...situation(session, now).flatMap(({ text, ...style }) => paragraph(text, style)),
      ...(session.pending ? firstLines(paragraph(gist(session.pending), { bold: true }), cramped ? 1 : 4, cells) : []),
      ...details.problems.flatMap((problem) => paragraph(problem, { colour: 'red' })),
      ...outlook.summary.flatMap((sentence) => paragraph(sentence, { dim: true })),
    ],
    sendsPrompt ? labelled('prompt', `${outlook.prompt.text} (${outlook.prompt.origin})`) : [],
    list(
      'decided',
      details.decisions.map((decision, index) =>
        decisionText(decision, session.holder !== null && index === details.decisions.length - 1, now),
      ),
    ),
    [
      ...labelled(isDecisionPrompt(exchange?.prompt ?? '') ? 'reprise' : 'you', withoutMarkup(exchange?.prompt), share),
      ...labelled('claude', withoutMarkup(exchange?.reply), 2 * share),
    ],
    [
      ...list(
        'agents',
        details.subagents.map((agent) => agentText(agent, session)),
      ),
      ...labelled('parent', details.parent?.title ?? (session.parentId && `${session.parentId} (gone)`)),
      ...list(
        'forks',
        details.branches.toReversed().map(({ title, id }) => `${title} (${id.slice(0, 8)})`),
      ),
      ...list('pr', session.facts.pullRequests ?? []),
      ...labelled('sweep', sweepText(session, now), 2, session.flags.includes('expiring') ? { colour: 'yellow' } : {}),
      ...(outlook.enter === 'nothing' || session.holder
        ? []
        : [...list('keeps', outlook.restored), ...list('loses', outlook.notRestored)]),
      ...(cells - LABEL_CELLS < session.id.length ? paragraph(session.id, { dim: true }) : labelled('id', session.id)),
    ],
  ].filter((section) => section.length > 0);
  return sections.flatMap((section, index) => (index > 0 && !cramped ? [[], ...section] : section)).slice(0, rows);
}

function summaryLines({ session, home, now }: Details, cells: number, cramped: boolean): Line[] {
  const { cwd, gitBranch, facts, bytes, flags } = session;
  const tokens = facts.tail.contextTokens;
  const parts = (style: Style, texts: unknown[]): Line[] =>
    texts.filter(Boolean).map((text) => [{ text: safeLine(String(text)), ...style }]);
  const where = parts({ colour: 'blue' }, [cwd && tilde(cwd, home), gitBranch]);
  const what = parts({ dim: true }, [
    count(facts.turns, 'turn'),
    tokens && `${tokens < 1000 ? tokens : `${Math.round(tokens / 1000)}k`} tokens`,
    size(bytes),
    now - activeAt(session) < millisecondsInMinute ? 'just now' : `${shortAge(now - activeAt(session))} ago`,
    flags.includes('headless') && 'headless',
  ]);
  if (cramped) return [clip(dottedLines([...where, ...what], cells)[0] ?? [], cells)];
  return [where, what].flatMap((group) => dottedLines(group, cells)).flatMap((line) => wrap(line, cells));
}

/** A plan is known by its first line. */
function gist(call: PendingCall): string {
  return call.tool === 'ExitPlanMode' ? callHeadline(call).replace(/\\n.*/, '') : callHeadline(call);
}

function decisionText(decision: Decision, running: boolean, now: number): string {
  return `${elapsed(now - decision.at)} ago. ${decisionSentence(decision, running)} ${decision.result ?? ''}`.trim();
}

function agentText({ id, description, type, outcome }: Subagent, { holder }: Session): string {
  const unfinished = holder ? 'working' : 'cut off';
  return `${outcome === 'unfinished' ? unfinished : outcome}: ${description ?? type ?? 'subagent'} (${id})`;
}

function sweepText({ expiresAt, swept }: Session, now: number): string {
  if (expiresAt === null) return swept ? 'Swept, but pinned: it is put back when resumed.' : 'Pinned, so it is kept.';
  return expiresAt > now
    ? `Claude Code may delete it in ${duration(expiresAt - now)}.`
    : 'Claude Code may delete it at any time.';
}

/** Enough of Markdown removed for a few lines to read as prose. */
function withoutMarkup(text: string | null | undefined): string | undefined {
  return text?.replace(/^(#{1,6} |```.*)|\*\*|`/gm, '').replace(/\s+/g, ' ');
}
