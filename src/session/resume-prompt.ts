import type { Variable } from './age-limit.ts';
import { Failure } from './failure.ts';
import type { Session } from './session.ts';

export const PROMPT_VARIABLE = 'CLAUDE_CODE_RESUME_PROMPT';

const CLAUDE_DEFAULT = 'Continue from where you left off.';
const CHECK_FIRST = 'Check the real state of things first, and do not repeat a step that has already taken effect.';
/** A prompt travels as one argument or variable, which Linux limits to 128 KiB. */
const LONGEST_PROMPT = 100_000;

export interface ResumePrompt {
  text: string;
  source: 'given' | 'session' | 'default' | 'variable' | 'claude';
  /** The source in words. */
  origin: string;
}

export interface PromptSources {
  given?: string | undefined;
  session?: string | undefined;
  default?: string | undefined;
  variable?: Variable | undefined;
}

export function choosePrompt({ given, session, default: usual, variable }: PromptSources): ResumePrompt {
  if (given) return { text: given, source: 'given', origin: 'the prompt you gave' };
  if (session) return { text: session, source: 'session', origin: "this session's saved prompt" };
  if (usual) return { text: usual, source: 'default', origin: 'your default prompt' };
  if (!variable) return { text: CLAUDE_DEFAULT, source: 'claude', origin: "Claude Code's default prompt" };
  const where = variable.source === 'shell' ? 'the shell' : variable.source;
  return { text: variable.value, source: 'variable', origin: `${PROMPT_VARIABLE} in ${where}` };
}

/** Refuses text that could not reach the model whole. */
export function checkPrompt(text: string): string {
  if (!text.trim()) throw new Failure('The prompt is blank. Give some text, or leave it out.');
  if (text.includes('\0')) throw new Failure('The prompt holds a NUL character, which cannot be passed to Claude Code.');
  if (Buffer.byteLength(JSON.stringify(text)) > LONGEST_PROMPT)
    throw new Failure('The prompt is over 100 kB. Put the text in a file, and name that file in the prompt.');
  return text;
}

/** What the model must know after a kill in the middle of a tool call. */
export function cutOffWarning({ facts, pending }: Session): string | null {
  const tools = new Set(facts.tail.openCalls?.map(({ tool }) => tool));
  if (pending || tools.size === 0 || facts.tail.ending === 'idle') return null;
  return `Your last ${[...tools].join(' and ')} call was cut off, and may or may not have taken effect. ${CHECK_FIRST}`;
}

export function builtInPrompts({ stalled }: Pick<Session, 'stalled'>): { label: string; text: string }[] {
  return [
    { label: 'Continue', text: CLAUDE_DEFAULT },
    { label: 'Check the real state first', text: `${CHECK_FIRST} Then continue from where you left off.` },
    { label: 'Do the pending step, report and stop', text: 'Do only the step that was pending, report the result, and stop.' },
    ...stalled.map(({ id, description }) => ({ label: `Wake subagent ${description ?? id}`, text: wakePrompt(id) })),
  ];
}

/** A subagent never restarts by itself, and only its id is sure to reach it. */
export function wakePrompt(agentId: string): string {
  return `The subagent with agent id ${agentId} stopped before it finished. Use SendMessage with that id to ask it to carry on, and report what it finds.`;
}
