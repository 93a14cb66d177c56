import { type Forecast, isSafeMode, isUnfinished, type Obstacle, type Restraint, recordedMode } from '../session/forecast.ts';
import { questionsOf } from '../session/questions.ts';
import { activeAt, type Session } from '../session/session.ts';
import { commandFor } from './command.ts';
import { duration, elapsed, grouped } from './units.ts';

/** What Enter does, and why. */
export function enterSentences(session: Session, { enter, obstacle, restraint }: Forecast, now: number): string[] {
  if (enter === 'open') return ['Enter opens it. Nothing runs until you type.'];
  if (enter === 'decide') return [`Enter shows the deferred ${session.pending?.tool} call, for you to decide.`];
  if (enter === 'jump') return [`Enter jumps to ${paneOf(session)}.`];
  if (enter === 'held') return ['It cannot be opened twice, so Enter offers to branch it.'];
  if (enter === 'where') return ['Its folder is gone, so Enter asks where to open it.'];
  if (obstacle)
    return [obstacle === 'empty' ? 'It has no conversation to resume.' : 'It cannot be read, so it cannot be resumed.'];
  if (restraint) return ['Enter asks, with "just open" selected.', `${restraintReason(session, restraint, now)}.`];
  return [`Enter asks whether to ${isUnfinished(session) ? 'continue the turn' : 'send the saved prompt'} or just open it.`];
}

/** Why a session cannot be opened, and the way out. */
export function obstacleMessage(session: Session, obstacle: Obstacle): string {
  const { title, holder, cwd } = session;
  switch (obstacle) {
    case 'running':
      return `${title} is running (pid ${holder?.pid}), and a second copy would mix two conversations in one transcript.\n${wayPastHolder(session)}`;
    case 'unreadable':
      return `${title} cannot be resumed. ${session.damage}`;
    case 'empty':
      return `${title} has no conversation to resume.`;
    case 'pending':
      return `${title} is waiting for a decision on a ${session.pending?.tool} call, which a new prompt would abandon.\n${waysToDecide(session)}`;
    case 'missing':
      return `${cwd ? `The folder of ${title}, ${cwd}, is gone` : `${title} records no folder`}.\nSay where to run it with --in DIR, or move all of that folder's sessions: reprise rehome OLD NEW`;
  }
}

/** Why `--continue` is refused, and the way out. */
export function restraintMessage(session: Session, restraint: Restraint, now: number): string {
  return [
    `${session.title} was not continued. ${restraintReason(session, restraint, now)}.`,
    `Give it a fresh instruction: ${commandFor('resume', session, '--prompt', 'TEXT')}`,
    `Or just open it: ${commandFor('resume', session)}`,
  ].join('\n');
}

export function waysToDecide(session: Session): string {
  const { pending, unavailable } = session;
  const call = ['--call', pending?.id ?? ''];
  const reject = `Reject it: ${commandFor('reject', session, ...call)}`;
  if (pending && questionsOf(pending).length > 0)
    return `Answer it: ${commandFor('answer', session, ...call, 'ANSWER...')}\n${reject}`;
  const retry = unavailable?.server ? ['--', '--mcp-config', 'FILE'] : [];
  return [unavailable?.reason, `Approve it: ${commandFor('approve', session, ...call, ...retry)}`, reject]
    .filter(Boolean)
    .join('\n');
}

/** What a resume brings back and what it does not. `remembered` holds names of flags. */
export function restoration(session: Session, remembered: string[]): { restored: string[]; notRestored: string[] } {
  const [restored, notRestored] = [['The conversation and its model.'], [] as string[]];
  const mode = recordedMode(session);
  if (mode && isSafeMode(mode)) restored.push(`Permission mode ${mode}.`);
  else if (mode) notRestored.push(`Permission mode ${mode}, which reprise never passes on.`);
  if (remembered.length > 0) restored.push(`Remembered flags: ${remembered.join(', ')}.`);
  notRestored.push(`Background tasks, and ${remembered.length > 0 ? 'other ' : ''}flags such as --mcp-config and --add-dir.`);
  if (session.flags.includes('long-context')) notRestored.push(longContextWarning(session));
  return { restored, notRestored };
}

export function longContextWarning({ facts }: Session): string {
  return `The prompt cache has lapsed: all ${grouped(facts.tail.contextTokens ?? 0)} tokens are read again, and Claude Code may offer a summary.`;
}

export function restraintReason(session: Session, restraint: Restraint, now: number): string {
  const { limit, facts, state } = session;
  if (restraint === 'retries') return `${facts.tail.retries} continuations in a row got no reply`;
  if (restraint === 'finished')
    return `Its last turn ${state === 'cancelled' ? 'was cancelled' : 'finished'}, and it has no saved prompt`;
  return `It is over-age: the turn stopped ${elapsed(now - activeAt(session))} ago, past the limit of ${duration(limit?.ms ?? 0)} (${limit?.source})`;
}

/** Claude Code records `session:@window.%pane`, of which people know only the first part. */
export function paneOf({ holder }: Session): string {
  return `a pane of the tmux session "${holder?.tmux?.replace(/:[^:]*$/, '')}"`;
}

function wayPastHolder(session: Session): string {
  if (session.holder?.kind === 'background') return 'Join it with: claude agents';
  const pane = session.holder?.tmux ? `It is in ${paneOf(session)}. ` : '';
  return `${pane}Branch it instead: ${commandFor('branch', session)}`;
}
