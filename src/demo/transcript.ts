import { basename } from 'node:path';
import type { Call } from './messages.ts';
import type { LogOptions, Row } from './row-log.ts';
import { Turns } from './turns.ts';

/** The rows of a transcript, skipping lines that are not JSON objects. */
export function parseRows(text: string): Row[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [JSON.parse(line) as Row] : [];
    } catch {
      return [];
    }
  });
}

/** The content blocks of a conversation row; plain text counts as one block. */
export function blocksOf(row: Row): Row[] {
  if (row.type !== 'user' && row.type !== 'assistant') return [];
  const content = (row.message as { content?: string | Row[] } | undefined)?.content ?? [];
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

/** Builds a Claude Code transcript, one chained call for each thing that happened. */
export class Transcript extends Turns {
  /** A builder that carries on from existing text. It prints only the rows that are added to it. */
  static after(text: string, options: LogOptions = {}): Transcript {
    const rows = parseRows(text);
    const last = rows.findLast((row) => row.uuid) as (LogOptions & { sessionId?: string; entrypoint?: string }) | undefined;
    const inherited = {
      id: last?.sessionId,
      cwd: last?.cwd,
      gitBranch: last?.gitBranch,
      headless: last?.entrypoint === 'sdk-cli',
    };
    return new Transcript({ ...inherited, ...options }).follow(rows);
  }

  name(name: string): this {
    return this.note('custom-title', { customTitle: name }).note('agent-name', { agentName: name });
  }

  aiTitle(aiTitle: string): this {
    return this.note('ai-title', { aiTitle });
  }

  /** The row in which a terminal session records its permission mode; later prompts carry it too. */
  permissionMode(permissionMode: string): this {
    return this.set({ permissionMode }).note('permission-mode', { permissionMode });
  }

  prLink(prUrl = 'https://github.com/example/app/pull/1'): this {
    const [, prRepository, number] = /^https?:\/\/[^/]+\/(.+?)\/(?:-\/)?[\w-]+\/(\d+)/.exec(prUrl) ?? [];
    return this.row({
      type: 'pr-link',
      sessionId: this.id,
      prNumber: Number(number),
      prUrl,
      prRepository,
      timestamp: this.timestamp(),
    });
  }

  /** Binds the session to a worktree of `originalCwd`; `null` leaves it. */
  worktree(worktreePath: string | null, originalCwd = this.options.cwd): this {
    if (worktreePath === null) return this.note('worktree-state', { worktreeSession: null });
    const worktreeName = basename(worktreePath);
    const worktreeSession = {
      originalCwd,
      preEnterOriginalCwd: originalCwd,
      worktreePath,
      worktreeName,
      worktreeBranch: `worktree-${worktreeName}`,
      originalBranch: 'main',
      sessionId: this.id,
    };
    return this.set({ cwd: worktreePath }).note('worktree-state', { worktreeSession });
  }

  relocated(relocatedCwd: string): this {
    return this.row({ type: 'relocated', sessionId: this.id, relocatedCwd });
  }

  /** A compaction: a boundary that starts a new chain, then the summary. */
  compact(summary = 'The work so far, in short.'): this {
    const boundary = { parentUuid: null, logicalParentUuid: this.leaf, type: 'system', subtype: 'compact_boundary' };
    const compactMetadata = { trigger: 'manual', preTokens: this.options.tokens ?? 150_000 };
    const content = `This session is being continued from a previous conversation that ran out of context.\n\nSummary:\n${summary}`;
    return this.link({ ...boundary, content: 'Conversation compacted', isMeta: false }, { level: 'info', compactMetadata }).link({
      type: 'user',
      message: { role: 'user', content },
      isVisibleInTranscriptOnly: true,
      isCompactSummary: true,
    });
  }

  /** Goes back to just before prompt `turn` (from 1). The rows since then stay in the file, as a dead branch. */
  rewind(turn: number): this {
    const parent = this.promptParents[turn - 1];
    if (parent === undefined) throw new Error(`This transcript has no prompt ${turn}.`);
    this.leaf = parent;
    this.promptParents.length = turn - 1;
    return this;
  }

  /** Copies another session's conversation, as `/branch` does. */
  forkOf(parentText: string): this {
    const rows = parseRows(parentText).filter((row) => row.uuid);
    for (const row of rows) {
      const copy = { ...row, sessionId: this.id, forkedFrom: { sessionId: row.sessionId, messageUuid: row.uuid } };
      this.raw(`${JSON.stringify(copy)}\n`);
    }
    return this.follow(rows);
  }

  /** The message that tells a session how its background agent ended. */
  taskNotification(agentId: string, toolUseId: string, status: string, summary: string): this {
    const body = `<task-id>${agentId}</task-id>\n<tool-use-id>${toolUseId}</tool-use-id>\n<status>${status}</status>\n<summary>${summary}</summary>`;
    return this.user(`<task-notification>\n${body}\n</task-notification>`, {
      origin: { kind: 'task-notification', producer: 'session-task' },
      promptSource: 'system',
      turnOrigin: 'task_notification',
    });
  }

  /** What Claude Code appends as it exits, and a crash leaves out. */
  exit(): this {
    if (this.lastPrompt) this.note('last-prompt', { lastPrompt: this.lastPrompt.slice(0, 200), leafUuid: this.leaf });
    return this.row({ type: 'cost-state', sessionId: this.id, totalCostUSD: 0, totalDuration: 0, startTime: this.clock });
  }

  private follow(rows: Row[]): this {
    for (const row of rows) {
      if (typeof row.uuid !== 'string') continue;
      this.leaf = row.uuid;
      if (row.promptSource === 'typed' || row.promptSource === 'sdk') this.promptParents.push(row.parentUuid as string | null);
      for (const block of blocksOf(row)) {
        if (block.type !== 'tool_use') continue;
        const { id, name, input } = block as Row & Call;
        this.calls.push({ id, name, input, uuid: row.uuid });
      }
    }
    return this;
  }
}
