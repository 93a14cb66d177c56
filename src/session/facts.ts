/** How a conversation's last turn ended. */
export type Ending = 'idle' | 'cancelled' | 'interrupted' | 'failed';

/** A tool call that a hook deferred. */
export interface PendingCall {
  id: string;
  tool: string;
  input: unknown;
  reason: string | null;
  /** The command of the hook that deferred it. */
  gate: string | null;
  permissionMode: string | null;
  /** When it was first deferred. */
  since: number | null;
  /** It began to run and left no result, so it may have taken effect. */
  started: boolean;
  /** The byte at which its newest marker starts. */
  offset: number;
}

/** What the rows since the last reply say. */
export interface Tail {
  ending: Ending;
  updatedAt?: number;
  repliedAt?: number;
  lastUuid?: string;
  gitBranch?: string;
  model?: string;
  contextTokens?: number;
  error?: string;
  /** Calls with no result yet. */
  openCalls?: { id: string; tool: string }[];
  pending?: PendingCall;
  /** The last hook to answer `defer`, whose marker follows it. */
  deferral?: { id: string; reason: string | null; gate: string | null };
  /** Attempts to continue an unfinished turn that got no reply. */
  retries?: number;
  /** Claude Code's watchdog, not a person, stopped the turn. */
  stoppedBySystem?: true;
  /** A terminal wrote the last message, and the row that marks an orderly exit does not follow it. */
  unclosed?: true;
  /** When Claude Code last left the session in good order. */
  exitedAt?: number;
}

/** What a transcript says, and nothing else. Plain JSON, so that the index can hold it and a scan can go on from it. */
export interface Facts {
  tail: Tail;
  turns: number;
  /** A `user`, `assistant` or `attachment` row has been read. */
  opened?: true;
  hasConversation?: true;
  createdAt?: number;
  /** Shared by a session and its forks. */
  firstUuid?: string;
  parentId?: string;
  headless?: true;
  /** A terminal process has kept its own records in this file. */
  inTerminal?: true;
  lastPromptAt?: number;
  permissionMode?: string;

  name?: string;
  generatedTitle?: string;
  /** The best opening line, until there is a generated title. The lowest rank wins: typed text, a command's arguments, a reply, a bare command. */
  opening?: string;
  openingRank?: number;
  /** Summaries by the uuid of their last row, which may be in another file. */
  summaries?: Record<string, string>;
  /** The summary whose last row is in this file. */
  summary?: string;

  /** The `cwd` that the transcript is filed under, else its first. */
  cwd?: string;
  /** `cwd` does not match the folder that the transcript is filed under. */
  misfiled?: true;
  relocatedCwd?: string;
  /** The worktree that a resume re-enters. */
  worktree?: string;
  /** The folder from which a worktree was last entered. */
  worktreeOrigin?: string;

  /** The subagents last reported as stalled. In older versions their own files look as if a person had stopped them. */
  stalledAgents?: string[];
  pullRequests?: string[];
  damagedRows?: number;
  /** Part of the file is NUL bytes. */
  zeroed?: true;
}
