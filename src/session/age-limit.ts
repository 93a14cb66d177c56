import { millisecondsInHour } from 'date-fns/constants';
import type { AgeLimit } from './session.ts';

export const TURN_VARIABLE = 'CLAUDE_CODE_RESUME_INTERRUPTED_TURN';
export const MAX_AGE_VARIABLE = 'CLAUDE_CODE_RESUME_INTERRUPTED_TURN_MAX_AGE_MS';

/** A variable as it takes effect in some folder. */
export interface Variable {
  value: string;
  /** `shell`, or the path of a settings file. */
  source: string;
}

/** The limit that Claude Code would apply to an unfinished turn, or reprise's `maxAge` where it has none. */
export function ageLimit(ending: 'interrupted' | 'failed', variable: Variable | undefined, maxAge: number): AgeLimit {
  const ms = Number(variable?.value ?? 0);
  if (variable && ms !== 0) {
    const source = `${MAX_AGE_VARIABLE} in ${variable.source === 'shell' ? 'the shell' : variable.source}`;
    if (ms > 0 && Number.isFinite(ms)) return { ms, source, enforced: true };
    return { ms: millisecondsInHour, source: `${source}, which is not a positive number`, enforced: true };
  }
  if (ending === 'failed')
    return { ms: 6 * millisecondsInHour, source: "Claude Code's limit after an API error", enforced: true };
  return { ms: maxAge, source: "reprise's maxAge", enforced: false };
}

/** How Claude Code reads a variable that is a switch. */
export function isSwitchedOn(value = ''): boolean {
  return /^(1|true|yes|on)$/i.test(value.trim());
}
