import { millisecondsInMinute } from 'date-fns/constants';
import { ageLimit, isSwitchedOn, MAX_AGE_VARIABLE, TURN_VARIABLE, type Variable } from '../session/age-limit.ts';
import { duration } from './units.ts';

const STALL = 'CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS';
const IDLE = 'CLAUDE_STREAM_IDLE_TIMEOUT_MS';
const WATCHDOG = 'CLAUDE_ENABLE_STREAM_WATCHDOG';
const IDLE_FLOOR = 5 * millisecondsInMinute;
const DEFAULT_TIMEOUT = 10 * millisecondsInMinute;

/** What a setting's effect can depend on. */
export interface Surroundings {
  variable(name: string): Variable | undefined;
  /** The installed Claude Code is known to be older than this. */
  isBefore(version: string): boolean;
}

/** What a value really does, and the ways in which that may surprise whoever set it. */
export interface Effect {
  effect: string;
  traps?: (string | false | undefined)[];
}

export const VARIABLE_EFFECTS: Record<string, (value: string | undefined, around: Surroundings) => Effect> = {
  [TURN_VARIABLE]: (value, { variable, isBefore }) => ({
    effect: `Claude Code ${isSwitchedOn(value) ? 'continues an unfinished turn by itself' : 'leaves an unfinished turn alone'} when it resumes.`,
    traps: [
      isSwitchedOn(value) &&
        Number(variable(MAX_AGE_VARIABLE)?.value ?? 0) === 0 &&
        `With no age limit, a plain claude --resume replays an instruction of any age. Set ${MAX_AGE_VARIABLE}=3600000.`,
      value && !isSwitchedOn(value) && !isOff(value) && `"${value}" counts as off. Use 1, true, yes or on.`,
      isOff(value) && isBefore('2.1.221') && 'Before Claude Code 2.1.221, this does not turn it off under -p. Unset it.',
    ],
  }),

  [MAX_AGE_VARIABLE]: (value, { variable, isBefore }) => {
    const { ms, enforced } = ageLimit('interrupted', variable(MAX_AGE_VARIABLE), 0);
    if (!enforced) return { effect: 'No limit on an interrupted turn; 6 hours after an API error.' };
    if (isBefore('2.1.211')) return { effect: 'None.', traps: ['It needs Claude Code 2.1.211 or later.'] };
    const digits = value?.replace(/(?<=\d)[_, ](?=\d)/g, '') ?? '';
    const remedy = /^\d+$/.test(digits) ? `Write ${digits}.` : 'Write it in milliseconds, with digits only.';
    return {
      effect: `A turn older than ${duration(ms)} opens idle.`,
      traps: [
        ms !== Number(value) && `"${value}" is not a positive number to Claude Code, which falls back to 1 hour. ${remedy}`,
      ],
    };
  },

  CLAUDE_CODE_RESUME_PROMPT: (value) => ({
    effect: value ? 'Sent when a turn or a deferred call is continued.' : 'Claude Code sends "Continue from where you left off."',
  }),

  CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL: (value) => ({
    effect: `A deferred call whose tool is gone ${isSwitchedOn(value) ? 'is dropped without running' : 'stays pending'}.`,
  }),

  [STALL]: (value, { variable, isBefore }) => {
    const given = /^\d+$/.test(value ?? '') && Number(value);
    const derived = !isBefore('2.1.257') && !isOff(variable(WATCHDOG)?.value);
    const ms = given || (derived ? idleTimeout(variable(IDLE)?.value) + IDLE_FLOOR : DEFAULT_TIMEOUT);
    return {
      effect: `A subagent that is silent for ${duration(ms)} is stopped${!given && derived ? ' (the idle time-out plus 5 minutes)' : ''}.`,
      traps: [value && !given && `"${value}" is ignored. Write it in milliseconds, with digits only.`],
    };
  },

  [IDLE]: (value) => ({
    effect: `A stream that is silent for ${duration(idleTimeout(value))} is ended.`,
    traps: [
      value &&
        !(milliseconds(value) >= IDLE_FLOOR) &&
        `"${value}" is raised to the floor of 300000, so it cannot speed up stall detection. For that, set ${STALL}.`,
    ],
  }),

  [WATCHDOG]: (value) => ({ effect: `The idle time-out is ${isOff(value) ? 'off' : 'on'}.` }),

  API_TIMEOUT_MS: (value) => ({
    effect: `One request may take ${duration(milliseconds(value) || DEFAULT_TIMEOUT)}. This is not a stall check.`,
    traps: [value && Number.isNaN(milliseconds(value)) && `"${value}" is not a number of milliseconds.`],
  }),

  CLAUDE_CONFIG_DIR: (value, { variable }) => {
    const source = variable('CLAUDE_CONFIG_DIR')?.source ?? 'shell';
    if (source === 'shell') return { effect: `The store is in ${value ?? '~/.claude'}.` };
    return {
      effect: 'None on reprise, which takes it only from the shell.',
      traps: ['Project and local settings cannot move the store. Export it in your shell.'],
    };
  },

  CLAUDE_CODE_PROJECT_DIR_NAME: (value, { variable }) => {
    const trap = !value
      ? undefined
      : variable('CLAUDE_CONFIG_DIR')
        ? !/^[\w-]{1,64}$/.test(value) && 'It is ignored unless it is 1 to 64 letters, digits, - or _.'
        : 'It is ignored without CLAUDE_CONFIG_DIR.';
    return { effect: `New sessions are filed under ${value && !trap ? `projects/${value}` : 'their folder'}.`, traps: [trap] };
  },
};

function isOff(value = ''): boolean {
  return /^(0|false|no|off)$/i.test(value.trim());
}

function idleTimeout(value: string | undefined): number {
  return Math.max(IDLE_FLOOR, milliseconds(value) || 0);
}

/** Unlike the age limit, these time-outs may have their thousands grouped. */
function milliseconds(value = 'unset'): number {
  return Number(value.replace(/[_, ](?=\d{3})/g, ''));
}
