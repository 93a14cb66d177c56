import type { Facts, PendingCall } from './facts.ts';

export const STATES = ['running', 'unavailable', 'deferred', 'failed', 'interrupted', 'cancelled', 'idle'] as const;

export const FLAGS = [
  'over-age',
  'waiting',
  'was-open',
  'stalled',
  'expiring',
  'stale',
  'missing',
  'long-context',
  'headless',
  'named',
  'pinned',
  'fork',
  'empty',
  'damaged',
  'unreadable',
] as const;

export type State = (typeof STATES)[number];
export type Flag = (typeof FLAGS)[number];

/** The live process that holds a session. */
export interface Holder {
  pid: number;
  /** `reprise` is a headless run that reprise is driving. */
  kind: 'terminal' | 'headless' | 'background' | 'reprise';
  waitingFor: string | null;
  /** `session:@window.%pane` */
  tmux: string | null;
}

/** How long an unfinished turn may wait and still be continued. */
export interface AgeLimit {
  ms: number;
  /** Where the limit comes from, in words. */
  source: string;
  /** Claude Code applies it too; otherwise it is reprise's `maxAge`. */
  enforced: boolean;
}

/** Why a deferred call's tool is thought to be gone. */
export interface Unavailability {
  reason: string;
  /** The MCP server that is missing or switched off. */
  server: string | null;
  /** The files in which the server was looked for. */
  searched: string[];
  certain: boolean;
}

export interface Subagent {
  id: string;
  description: string | null;
  type: string | null;
  /** `unfinished` is still working while its session runs, and was cut off otherwise. */
  outcome: 'finished' | 'stalled' | 'unfinished' | 'stopped' | 'failed';
  updatedAt: number | null;
}

/** What the user has told reprise about one session, and what reprise has seen happen to it. */
export interface Notes {
  /** Its own resume prompt. */
  prompt?: string | undefined;
  /** The answer to `--in`. */
  folder?: string | undefined;
  /** Remembered Claude Code flags, as arguments. */
  claudeFlags?: string[] | undefined;
  /** The call for which a real run ended in `tool_deferred_unavailable`. */
  unavailableCall?: string | undefined;
  /** When a terminal process that died holding it was last alive, and the transcript's mtime when that was noticed. */
  crash?: { at: number; modifiedAt: number } | undefined;
}

export interface Session {
  id: string;
  /** The transcript; for a swept session, its pinned copy. */
  path: string;
  name: string | null;
  title: string;
  /** Its titles and branch, folded for searching. */
  labels: string;
  state: State;
  flags: Flag[];
  attention: boolean;
  /** The folder in which it resumes. */
  cwd: string | null;
  /** The top of the worktree that holds `cwd`; outside git, `cwd`. */
  worktree: string | null;
  /** The repository's main worktree; outside git, `cwd`. */
  project: string | null;
  /** `api`, or `api/wt-auth` for a linked worktree. */
  place: string;
  gitBranch: string | null;
  bytes: number;
  createdAt: number | null;
  updatedAt: number | null;
  /** The transcript's mtime. */
  modifiedAt: number;
  expiresAt: number | null;
  parentId: string | null;
  pending: PendingCall | null;
  unavailable: Unavailability | null;
  /** Set while the last turn is interrupted or failed. */
  limit: AgeLimit | null;
  holder: Holder | null;
  /** Subagents that stalled or were cut off since the last typed prompt. */
  stalled: Subagent[];
  /** Claude Code's sweep took it, and only the pin holds it. */
  swept: boolean;
  /** Why the transcript cannot be read, or what in it is damaged. */
  damage: string | null;
  notes: Notes;
  facts: Facts;
}

/** The part of a session that finding it needs, which is cheap to work out. */
export type Outline = Pick<
  Session,
  'id' | 'path' | 'name' | 'title' | 'cwd' | 'worktree' | 'project' | 'place' | 'labels' | 'parentId' | 'facts'
>;

type Dated = Pick<Session, 'updatedAt' | 'modifiedAt' | 'path'>;

/** The time that a session's age counts from. */
export function activeAt({ updatedAt, modifiedAt }: Pick<Session, 'updatedAt' | 'modifiedAt'>): number {
  return updatedAt ?? modifiedAt;
}

export function newestFirst(a: Dated, b: Dated): number {
  return activeAt(b) - activeAt(a) || (a.path < b.path ? -1 : 1);
}

export function largestFirst(a: Session, b: Session): number {
  return b.bytes - a.bytes || newestFirst(a, b);
}
