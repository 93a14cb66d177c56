import type { Facts } from '../../session/facts.ts';
import { isFiledUnder } from '../home.ts';
import { asObject, asString } from '../json.ts';
import { callsOf, isConversationRow, type Row, replyOf, timeOf } from './row.ts';
import { startsTurn, type Utterance, utteranceOf } from './utterance.ts';

const LONGEST_TITLE = 200;
const LONGEST_PATH = 4096;
const MOST_PER_SESSION = 1000;
/** `/clear` opens the file that follows it, so alone it is no conversation; nor is leaving. */
const NO_CONVERSATION = /^\/(clear|exit|quit)( |$)/;
/** The arguments of these say nothing of what a session is about. */
const SETTING = /^\/(add-dir|color|config|effort|fast|mcp|model|output-style|plugin|rename|resume|theme) /;
const RANK = { prompt: 0, args: 1, reply: 2, command: 3 };

export const EDIT_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];

/** The file being scanned, and where its searchable text goes. */
export interface Source {
  id: string;
  /** The name of the folder that it is filed under. */
  slug: string;
  /** It is a subagent's own file, in which every row is a sidechain. */
  subagent?: boolean;
  text?: { said(text: string): void; edited(path: string): void } | undefined;
}

/** Bookkeeping rows by type. The last row of a type wins. */
const BOOKKEEPING = new Map<unknown, (facts: Facts, row: Row) => void>(
  Object.entries({
    'custom-title': (facts: Facts, row: Row) => {
      facts.name = asString(row.customTitle)?.trim().slice(0, MOST_PER_SESSION) || undefined;
    },
    'ai-title': (facts: Facts, row: Row) => {
      const title = titleFrom(row.aiTitle);
      if (title) Object.assign(facts, { generatedTitle: title, opening: undefined, openingRank: RANK.prompt });
    },
    summary: (facts: Facts, row: Row) => {
      const [leaf, summary] = [asString(row.leafUuid), titleFrom(row.summary)];
      facts.summaries ??= {};
      if (leaf && summary) facts.summaries[leaf] = summary;
    },
    'pr-link': (facts: Facts, row: Row) => {
      const [url, known] = [asString(row.prUrl), facts.pullRequests ?? []];
      if (url && known.length < MOST_PER_SESSION && !known.includes(url)) facts.pullRequests = [...known, url];
    },
    'permission-mode': (facts: Facts, row: Row) => {
      facts.permissionMode = asString(row.permissionMode);
      facts.inTerminal = true;
    },
    relocated: (facts: Facts, row: Row) => {
      facts.relocatedCwd = pathFrom(row.relocatedCwd);
    },
    'worktree-state': (facts: Facts, row: Row) => {
      const { worktreePath, originalCwd } = asObject(row.worktreeSession);
      facts.worktree = pathFrom(worktreePath);
      facts.worktreeOrigin = pathFrom(originalCwd);
    },
  }),
);

export const LASTING_TYPES = ['user', 'assistant', 'attachment', ...BOOKKEEPING.keys()] as string[];

/** Notes what a row says that later rows do not undo. True if the row is a reply. */
export function noteLasting(facts: Facts, row: Row, source: Source): boolean {
  if (!isConversationRow(row)) {
    BOOKKEEPING.get(row.type)?.(facts, row);
    return false;
  }
  if (!facts.opened) noteFirstRow(facts, row, source);
  if (row.isSidechain === true && !source.subagent) return false;

  const utterance = utteranceOf(row);
  const reply = replyOf(row);
  if (utterance) noteUtterance(facts, row, utterance, source);
  if (reply) noteText(facts, reply, reply, RANK.reply, source);
  if (startsTurn(utterance)) noteOrigin(facts, row, source);
  for (const { tool, input } of row.type === 'assistant' ? callsOf(row) : []) {
    const path = EDIT_TOOLS.includes(tool) ? asString(input.file_path ?? input.notebook_path) : undefined;
    if (path) source.text?.edited(path);
  }
  return reply !== '';
}

/** Without a use for text, what the model said can matter only as a title of last resort. */
export function needsReplies(facts: Facts, source: Source): boolean {
  return source.text !== undefined || (facts.openingRank ?? RANK.command) > RANK.reply;
}

function noteFirstRow(facts: Facts, row: Row, source: Source): void {
  facts.opened = true;
  facts.createdAt = timeOf(row);
  facts.firstUuid = asString(row.uuid);
  if (asString(row.entrypoint)?.startsWith('sdk-')) facts.headless = true;
  noteOrigin(facts, row, source);
}

function noteOrigin(facts: Facts, row: Row, { id, slug }: Source): void {
  const cwd = pathFrom(row.cwd);
  if (cwd && (facts.cwd === undefined || (facts.misfiled && cwd !== facts.cwd && isFiledUnder(cwd, slug)))) {
    facts.cwd = cwd;
    facts.misfiled = isFiledUnder(cwd, slug) ? undefined : true;
  }
  const parent = asString(asObject(row.forkedFrom).sessionId) ?? asString(row.session_id);
  if (parent && parent !== id) facts.parentId = parent;
}

function noteUtterance(facts: Facts, row: Row, utterance: Utterance, source: Source): void {
  if (startsTurn(utterance) && !isReplayed(facts, row)) {
    facts.turns++;
    facts.lastPromptAt = timeOf(row);
    facts.permissionMode = asString(row.permissionMode) ?? facts.permissionMode;
  }
  if (utterance.kind === 'prompt' || utterance.kind === 'queued')
    noteText(facts, utterance.text, utterance.text, RANK.prompt, source);
  else if (utterance.kind === 'notification') noteStall(facts, utterance.agent, utterance.text.includes('Agent stalled'));
  else if (utterance.kind === 'compaction') facts.hasConversation = true;
  else if ((utterance.kind === 'command' || utterance.kind === 'local') && !NO_CONVERSATION.test(utterance.text)) {
    if (utterance.args && !SETTING.test(utterance.text)) noteText(facts, utterance.text, utterance.args, RANK.args, source);
    else noteText(facts, '', utterance.text, RANK.command, source);
  }
}

function noteStall(facts: Facts, agent: string | undefined, stalled: boolean): void {
  const agents = [...(facts.stalledAgents ?? []).filter((id) => id !== agent), ...(agent && stalled ? [agent] : [])];
  facts.stalledAgents = agents.length > 0 ? agents.slice(-MOST_PER_SESSION) : undefined;
}

/** Claude Code sometimes appends a copy of earlier rows. */
function isReplayed({ lastPromptAt = 0 }: Facts, row: Row): boolean {
  return (timeOf(row) ?? lastPromptAt) < lastPromptAt;
}

function noteText(facts: Facts, text: string, opening: string, rank: number, source: Source): void {
  facts.hasConversation = true;
  if (text) source.text?.said(text);
  const title = rank < (facts.openingRank ?? Number.POSITIVE_INFINITY) ? titleFrom(opening) : undefined;
  if (!title) return;
  facts.opening = title;
  facts.openingRank = rank;
}

function pathFrom(value: unknown): string | undefined {
  return typeof value === 'string' && value.length <= LONGEST_PATH ? value : undefined;
}

function titleFrom(value: unknown): string | undefined {
  const title = asString(value)
    ?.slice(0, 5 * LONGEST_TITLE)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LONGEST_TITLE);
  // The copy lets go of the whole message, which a slice would keep in memory.
  return title ? Buffer.from(title.replace(/[\ud800-\udbff]$/, '')).toString() : undefined;
}
