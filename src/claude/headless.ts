import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { execa } from 'execa';
import { onSignals, optionsFor, type Start } from './child.ts';
import { ifPresent, ignore } from './disk.ts';
import { type JsonObject, parseObject } from './json.ts';
import { primedInput } from './primed-input.ts';
import { initializeLine, promptLine, replyLine, resultOf, type Steering, type TurnResult } from './protocol.ts';

/** Claude Code waits for ever when it finds nothing to resume. This is how long it gets to begin. */
const START_PATIENCE = 180_000;
const LONGEST_COMPLAINT = 2000;

export interface HeadlessRun {
  /** The last result, which is the one that counts. */
  result: TurnResult | undefined;
  /** Calls that were denied in any turn. */
  deniedCalls: string[];
  cancelled: boolean;
  /** It ended in good order without running a turn. */
  didNothing: boolean;
  /** Why there was no result. */
  complaint: string;
}

/** Runs `claude -p` to its end. Without steering, the user's own hooks and permission rules decide alone. */
export async function runToEnd(start: Start, prompt: string | undefined, steering?: Steering): Promise<HeadlessRun> {
  const primed = steering && (await primedInput(initializeLine(steering)));
  const child = execa(start.path, start.launch.argv.slice(1), {
    ...optionsFor(start),
    stdin: primed?.theirs ?? 'pipe',
    buffer: { stdout: false },
  });
  primed?.theirs.destroy();
  const input = primed?.ours ?? (child.stdin as unknown as Writable);
  const run: HeadlessRun = { result: undefined, deniedCalls: [], cancelled: false, didNothing: false, complaint: '' };
  const stopListening = onSignals(['SIGINT', 'SIGTERM', 'SIGHUP'], (signal) => {
    run.cancelled = true;
    child.kill(signal);
  });
  const idle = setTimeout(() => input.end(), START_PATIENCE);
  const agents = new Set<unknown>();
  try {
    if (prompt) input.write(promptLine(prompt));
    if (!steering) input.end();
    for await (const text of createInterface({ input: child.stdout })) {
      const message = ifPresent('', () => parseObject(text), ignore) ?? {};
      if (['control_request', 'assistant', 'user'].includes(String(message.type))) clearTimeout(idle);
      if (message.type === 'control_request' && steering) input.write(replyLine(message, steering));
      trackAgents(agents, message);
      if (message.type !== 'result') continue;
      run.result = resultOf(message);
      run.deniedCalls.push(...run.result.deniedCalls);
      // Older versions report a dropped call first, and then take the prompt. Background agents still need rulings.
      const goesOn = run.result.kind === 'unavailable' ? Boolean(prompt) : run.result.kind === 'completed' && agents.size > 0;
      if (!goesOn) input.end();
    }
    const { stderr, exitCode, signal, originalMessage } = await child;
    const ending = originalMessage || `Claude Code ended (${signal ?? `exit code ${exitCode}`}) without a result.`;
    const didNothing = exitCode === 0 && !run.result && !run.cancelled;
    return { ...run, didNothing, complaint: [ending, stderr?.trim().slice(-LONGEST_COMPLAINT)].filter(Boolean).join('\n') };
  } finally {
    // If reprise itself failed, Claude Code must not go on unsteered.
    child.kill('SIGKILL');
    clearTimeout(idle);
    stopListening();
    input.destroy();
  }
}

function trackAgents(agents: Set<unknown>, { subtype, task_type, task_id }: JsonObject): void {
  if (subtype === 'task_started' && task_type === 'local_agent') agents.add(task_id);
  else if (subtype === 'task_notification') agents.delete(task_id);
}
