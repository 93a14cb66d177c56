import { type Call, MODEL } from '../messages.ts';
import { apiId, type Row } from '../row-log.ts';
import type { Transcript } from '../transcript.ts';
import { Channel } from './channel.ts';
import type { Conversation } from './conversation.ts';
import { reach } from './script.ts';
import { verdictOn } from './verdict.ts';

/** `claude -p`. Returns the exit code. */
export async function runHeadless(conversation: Conversation): Promise<number> {
  const { launch, settings, pending } = conversation;
  const isStreaming = launch.inputFormat === 'stream-json';
  if (!pending && !isStreaming && launch.prompt === undefined) {
    throw new Error(
      'Error: No deferred tool marker found in the resumed session. Provide a prompt to continue the conversation.',
    );
  }
  const channel = new Channel(isStreaming);
  const run = new Run(conversation, channel);
  await channel.open();
  run.emit({
    type: 'system',
    subtype: 'init',
    cwd: process.cwd(),
    model: MODEL,
    permissionMode: launch.permissionMode ?? 'default',
  });
  if (pending && !settings.hasTool(pending.name)) {
    run.unavailable(pending);
    if (!settings.dropsUnavailable) return 1;
  } else if (pending ? await run.settle(pending, true) : conversation.continues) {
    await run.turn(settings.resumePrompt, 'continuation');
  }
  let prompt = isStreaming ? await channel.nextPrompt() : launch.prompt;
  for (; prompt !== undefined; prompt = await channel.nextPrompt()) await run.turn(prompt, 'prompt');
  return run.hasFailed ? 1 : 0;
}

class Run {
  /** Whether the last result was an error. */
  hasFailed = false;
  private readonly conversation: Conversation;
  private readonly channel: Channel;
  private denials: Row[] = [];
  private lastCall = 'Nothing was changed';

  constructor(conversation: Conversation, channel: Channel) {
    this.conversation = conversation;
    this.channel = channel;
  }

  emit(message: Row): void {
    const { outputFormat = 'text' } = this.conversation.launch;
    if (outputFormat !== 'stream-json' && message.type !== 'result') return;
    console.log(outputFormat === 'text' ? message.result : JSON.stringify({ ...message, session_id: this.conversation.id }));
  }

  unavailable(call: Call): void {
    const dropped = `${call.name} isn't available, so this deferred call was dropped without running.`;
    this.write((t) =>
      this.conversation.settings.dropsUnavailable ? t.result(dropped, { id: call.id, isError: true }) : t.marker(call.id),
    );
    const reason = 'tool_deferred_unavailable';
    this.finish({ is_error: true, stop_reason: reason, terminal_reason: reason, deferred_tool_use: call });
  }

  /** Takes a call through hooks and permissions. Returns whether it got a result, so that the turn goes on. */
  async settle(call: Call, isResumed: boolean): Promise<boolean> {
    const verdict = await verdictOn(call, this.conversation, this.channel);
    const { permissionDecision: decision, permissionDecisionReason: reason } = verdict;
    if (decision === 'defer') {
      this.write((t) => (verdict.command ? t.deferAgain(reason, call.id, verdict.command) : t.marker(call.id)));
      this.finish({
        stop_reason: 'tool_deferred',
        terminal_reason: isResumed ? undefined : 'tool_deferred',
        deferred_tool_use: call,
      });
      return false;
    }
    // A resumed call on which no hook has an opinion runs: the worst that real permission rules could do.
    const refusal =
      decision === 'deny' ? `PreToolUse:${call.name} hook error: ${reason}` : !decision && !isResumed && (await this.ask(call));
    if (refusal) {
      this.denials.push({ tool_name: call.name, tool_use_id: call.id, tool_input: call.input });
      this.write((t) => t.result(refusal, { id: call.id, isError: true }));
    } else {
      const input = verdict.updatedInput ?? call.input;
      this.write((t) => t.started(call.id, input));
      await reach('tool');
      this.write((t) => t.result(resultText(call.name, input), { id: call.id }));
    }
    this.lastCall = `The ${call.name} call was ${refusal ? 'refused' : 'let through, though nothing really ran'}`;
    return true;
  }

  async turn(prompt: string, kind: 'prompt' | 'continuation'): Promise<void> {
    const answer = await this.channel.callback('UserPromptSubmit', { prompt });
    if (answer?.decision === 'block') {
      const content = `UserPromptSubmit operation blocked by hook:\n${answer.reason}`;
      this.write((t) => t.link({ type: 'system', subtype: 'informational', content, isMeta: false }, { level: 'warning' }));
      return this.finish({ stop_reason: null, result: content });
    }
    this.conversation.write((t) => t[kind](prompt));
    const script = await reach('model');
    if (script.call) {
      const call = { id: apiId('toolu_'), ...script.call };
      this.write((t) => t.call(call.name, call.input, call.id));
      if (!(await this.settle(call, false))) return;
    }
    const result = script.error ?? script.reply ?? `${this.lastCall}: this is the demo's stand-in for Claude Code.`;
    this.write((t) => (script.error ? t.apiError(result) : t.reply(result)));
    this.finish(
      script.error
        ? { result, is_error: true, stop_reason: 'stop_sequence', terminal_reason: 'api_error' }
        : { result, stop_reason: 'end_turn', terminal_reason: 'completed' },
    );
  }

  /** Asks for permission. Returns the reason if it is refused. */
  private async ask({ id, name, input }: Call): Promise<string | undefined> {
    const canAsk = this.conversation.launch.permissionPromptTool === 'stdio';
    const answer = canAsk
      ? await this.channel.ask({ subtype: 'can_use_tool', tool_name: name, input, tool_use_id: id })
      : undefined;
    return answer?.behavior === 'allow' ? undefined : String(answer?.message ?? `Permission to use ${name} was not granted.`);
  }

  private write(more: (transcript: Transcript) => unknown): void {
    for (const { type, message, uuid } of this.conversation.write(more)) {
      if (message) this.emit({ type, message, parent_tool_use_id: null, uuid });
    }
  }

  private finish(fields: Row): void {
    this.hasFailed = fields.is_error === true;
    this.emit({ type: 'result', subtype: 'success', is_error: false, result: '', permission_denials: this.denials, ...fields });
    this.denials = [];
  }
}

function resultText(tool: string, { answers }: Row): string {
  if (tool !== 'AskUserQuestion') return `(The stand-in did not run ${tool}.)`;
  const pairs = Object.entries(answers ?? {}).map(([question, answer]) => `"${question}"="${answer}"`);
  return `User has answered your questions: ${pairs.join(', ')}.`;
}
