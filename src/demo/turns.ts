import { randomUUID } from 'node:crypto';
import { type Call, deferral, MODEL, modelMessage, syntheticMessage } from './messages.ts';
import { apiId, type Row, RowLog } from './row-log.ts';

export const GATE_COMMAND = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/gate';
export const GATE_REASON = 'A person must approve this call';
const ERROR_KINDS: Record<number, string> = { 400: 'invalid_request', 401: 'authentication_failed', 429: 'rate_limit' };

/** The rows of a conversation: prompts, replies, tool calls and the ways in which a turn ends. */
export class Turns extends RowLog {
  /** Every tool call, oldest first, with the uuid of the row that made it. */
  readonly calls: (Call & { uuid: string | null })[] = [];
  /** The parent of each typed prompt, where a rewind goes back to. */
  protected readonly promptParents: (string | null)[] = [];
  protected lastPrompt: string | undefined;
  private promptId = randomUUID();

  /** A user row of any kind; `fields` follow its timestamp. */
  user(content: string | Row[], fields: Row = {}): this {
    return this.link({ promptId: this.promptId, type: 'user', message: { role: 'user', content } }, fields);
  }

  /** Something that the user typed, or passed to `-p`. */
  prompt(content: string | Row[], fields: Row = {}): this {
    this.promptParents.push(this.leaf);
    if (typeof content === 'string') this.lastPrompt = content;
    const source = this.options.headless
      ? { promptSource: 'sdk', sentAtMs: this.clock, rowSource: 'local', turnOrigin: 'sdk' }
      : { origin: { kind: 'human' }, promptSource: 'typed', turnOrigin: 'human' };
    const turn = this.openTurn(source);
    return this.user(content, { ...turn, ...fields });
  }

  /** The message with which Claude Code itself continues a turn. */
  continuation(content = 'Continue from where you left off.'): this {
    const turn = this.openTurn({ promptSource: 'system', sentAtMs: this.clock, rowSource: 'harness', turnOrigin: 'system' });
    return this.link({ promptId: this.promptId, type: 'user', message: { role: 'user', content }, isMeta: true }, turn);
  }

  /** A slash command that the model answers, or with `local` a built-in one. */
  command(name: string, args = '', { local = false } = {}): this {
    const bare = name.replace(/^\//, '');
    const tags = [`<command-message>${bare}</command-message>`, `<command-name>/${bare}</command-name>`];
    return this.user([...(local ? tags.reverse() : tags), `<command-args>${args}</command-args>`].join('\n'));
  }

  /** An assistant row with one content block; `fields` change its message. */
  assistant(block: Row, fields: Row = {}): this {
    const { model = MODEL, tokens } = this.options;
    const message = { ...modelMessage(block, { model, tokens }), ...fields };
    return this.link({ message, apiBlockIndex: 0, requestedModel: model, type: 'assistant' }, { madeBy: 'model' });
  }

  /** Text that ends the turn. */
  reply(text: string): this {
    return this.assistant({ type: 'text', text });
  }

  /** Text ahead of a tool call, which leaves the turn open. */
  say(text: string): this {
    return this.assistant({ type: 'text', text }, { stop_reason: 'tool_use' });
  }

  call(name: string, input: Row = {}, id = apiId('toolu_')): this {
    this.assistant({ type: 'tool_use', id, name, input });
    this.calls.push({ id, name, input, uuid: this.leaf });
    return this;
  }

  /** The record that a call began to run. */
  started(id?: string, input = this.callWith(id).input): this {
    const { id: toolUseId, name } = this.callWith(id);
    return this.row({ type: 'call-started', sessionId: this.id, timestamp: this.timestamp(), toolUseId, name, input });
  }

  /** A call's result, by default the newest call's. As in Claude Code, its parent is the row that made the call. */
  result(
    content: string | Row[] = '',
    { id, isError = false, details }: { id?: string; isError?: boolean; details?: Row } = {},
  ): this {
    const call = this.callWith(id);
    this.leaf = call.uuid;
    return this.user([{ tool_use_id: call.id, type: 'tool_result', content, is_error: isError }], {
      toolUseResult: details ?? (isError ? `Error: ${content}` : { stdout: content, stderr: '', interrupted: false }),
      sourceToolAssistantUUID: call.uuid,
    });
  }

  /** A call that a hook defers. */
  defer(tool: string, input: Row = {}, reason = GATE_REASON, id?: string): this {
    return this.call(tool, input, id).deferAgain(reason);
  }

  /** A hook defers a call that was already made. */
  deferAgain(reason = GATE_REASON, id?: string, command = GATE_COMMAND): this {
    const call = this.callWith(id);
    return this.attachment({
      type: 'hook_success',
      hookName: `PreToolUse:${call.name}`,
      toolUseID: call.id,
      hookEvent: 'PreToolUse',
      content: '',
      stdout: `${deferral(reason)}\n`,
      stderr: '',
      exitCode: 0,
      command,
      durationMs: 31,
    }).marker(call.id);
  }

  /** The deferral marker alone, as a resume leaves it when the tool is unavailable. */
  marker(id?: string): this {
    const call = this.callWith(id);
    return this.attachment({
      type: 'hook_deferred_tool',
      toolUseID: call.id,
      toolName: call.name,
      toolInput: call.input,
      hookName: 'settings',
      hookEvent: 'PreToolUse',
      permissionMode: this.options.permissionMode ?? 'default',
    });
  }

  apiError(text = 'API Error: 500 Internal server error', status = 500): this {
    const error = ERROR_KINDS[status] ?? 'server_error';
    return this.link(
      { type: 'assistant' },
      { message: syntheticMessage(text), error, isApiErrorMessage: true, apiErrorStatus: status },
    );
  }

  /** Esc in a terminal, or SIGINT under `-p`, which alone sets a field. */
  cancel(text = '[Request interrupted by user]'): this {
    return this.user([{ type: 'text', text }], { interruptedByCancel: this.options.headless || undefined });
  }

  maxTurns(maxTurns = 1): this {
    return this.attachment({ type: 'max_turns_reached', maxTurns, turnCount: maxTurns + 1, exitCommitted: false });
  }

  private openTurn(source: Row): Row {
    this.promptId = randomUUID();
    return { permissionMode: this.options.permissionMode ?? 'default', ...source, turnPromptId: this.promptId };
  }

  private callWith(id: string | undefined): Turns['calls'][number] {
    const call = this.calls.findLast((made) => id === undefined || made.id === id);
    if (!call) throw new Error(`This transcript has no tool call${id ? ` ${id}` : ''}.`);
    return call;
  }
}
