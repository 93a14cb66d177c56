import { spawnSync } from 'node:child_process';
import type { Call } from '../messages.ts';
import type { Row } from '../row-log.ts';
import { parseRows } from '../transcript.ts';
import type { Channel } from './channel.ts';
import type { Conversation } from './conversation.ts';

const PRECEDENCE = ['deny', 'defer', 'allow'];

/** What a PreToolUse hook says of a call. */
export interface Verdict {
  permissionDecision?: string;
  permissionDecisionReason?: string;
  updatedInput?: Row;
  /** The hook that said it, unless it was a callback. */
  command?: string;
}

/** Asks the hooks in the settings and the caller's callback. A callback that gets no answer leaves the call deferred. */
export async function verdictOn(call: Call, { id, settings }: Conversation, channel: Channel): Promise<Verdict> {
  const event = { session_id: id, cwd: process.cwd(), tool_name: call.name, tool_input: call.input, tool_use_id: call.id };
  const answer = await channel.callback('PreToolUse', event, call.id);
  if (!answer) return { permissionDecision: 'defer' };
  const verdicts: Verdict[] = [answer.hookSpecificOutput ?? {}, ...settings.gates(call.name).map((gate) => runGate(gate, event))];
  return PRECEDENCE.flatMap((decision) => verdicts.filter((verdict) => verdict.permissionDecision === decision))[0] ?? {};
}

function runGate(command: string, event: Row): Verdict {
  const env = { ...process.env, CLAUDE_PROJECT_DIR: process.cwd() };
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', ...event });
  const { stdout, stderr, status } = spawnSync('/bin/sh', ['-c', command], { env, input, encoding: 'utf8' });
  if (status === 2) return { permissionDecision: 'deny', permissionDecisionReason: stderr.trim(), command };
  return { ...(parseRows(stdout)[0]?.hookSpecificOutput as Verdict), command };
}
