import { choosePrompt, cutOffWarning, type PromptSources, type ResumePrompt } from './resume-prompt.ts';
import type { Session } from './session.ts';

/** Continuations in a row without a reply, after which a turn counts as over-age. */
const MOST_RETRIES = 3;

/** The permission modes that reprise passes on. One that it does not know might bypass permissions. */
const SAFE_MODES = ['default', 'acceptEdits', 'plan', 'auto', 'dontAsk'];

/** Why a session cannot be opened. */
export type Obstacle = 'running' | 'unreadable' | 'empty' | 'pending' | 'missing';
/** Why a session that opens needs a prompt before it goes on. */
export type Restraint = 'finished' | 'over-age' | 'retries';

/** What resuming a session would do. */
export interface Forecast {
  enter: 'open' | 'ask' | 'decide' | 'jump' | 'held' | 'where' | 'nothing';
  /** The choice that is selected when Enter asks. */
  preselect: 'continue' | 'open';
  obstacle: Obstacle | null;
  restraint: Restraint | null;
  prompt: ResumePrompt;
  /** What reprise appends to the prompt. */
  addition: string | null;
  /** Claude Code can be trusted to continue the turn itself. Otherwise the prompt has to be sent as a new message. */
  continuable: boolean;
}

export function forecast(session: Session, sources: Omit<PromptSources, 'session'>): Forecast {
  const prompt = choosePrompt({ ...sources, session: session.notes.prompt });
  const [obstacle, restraint, addition] = [obstacleOf(session), restraintOf(session, prompt), cutOffWarning(session)];
  return {
    enter: enterOf(session, obstacle),
    preselect: restraint ? 'open' : 'continue',
    obstacle,
    restraint: prompt.source === 'given' ? null : restraint,
    prompt,
    addition,
    // Claude Code's own continuation hides a cut-off call from the model, and may do nothing a second time.
    continuable: isUnfinished(session) && !restraint && !addition && !session.facts.tail.retries,
  };
}

export function isUnfinished({ state }: Session): boolean {
  return state === 'interrupted' || state === 'failed';
}

export function recordedMode({ pending, facts }: Session): string | null {
  return pending?.permissionMode ?? facts.permissionMode ?? null;
}

/** The recorded permission mode, where Claude Code would lose it: it restores one only from a terminal to a terminal. */
export function modeToPass(session: Session, headless: boolean): string | null {
  const mode = recordedMode(session);
  const isLost = headless || (session.facts.headless && !session.facts.inTerminal);
  return mode && isSafeMode(mode) && isLost ? mode : null;
}

export function isSafeMode(mode: string): boolean {
  return SAFE_MODES.includes(mode);
}

function obstacleOf({ holder, pending, flags, cwd }: Session): Obstacle | null {
  if (holder) return 'running';
  if (flags.includes('unreadable')) return 'unreadable';
  if (flags.includes('empty')) return 'empty';
  if (pending) return 'pending';
  return cwd === null || flags.includes('missing') ? 'missing' : null;
}

function restraintOf(session: Session, { source }: ResumePrompt): Restraint | null {
  if (!isUnfinished(session)) return source === 'session' || source === 'given' ? null : 'finished';
  if (session.flags.includes('over-age')) return 'over-age';
  return (session.facts.tail.retries ?? 0) >= MOST_RETRIES ? 'retries' : null;
}

function enterOf(session: Session, obstacle: Obstacle | null): Forecast['enter'] {
  if (obstacle === 'running') return session.holder?.tmux ? 'jump' : 'held';
  if (obstacle === 'pending') return 'decide';
  if (obstacle === 'missing') return 'where';
  if (obstacle) return 'nothing';
  return isUnfinished(session) || session.notes.prompt ? 'ask' : 'open';
}
