import { millisecondsInMinute } from 'date-fns/constants';
import type { Catalog } from '../catalog/catalog.ts';
import { runInTerminal } from '../claude/child.ts';
import { ifPresent, ignore } from '../claude/disk.ts';
import { type HeadlessRun, runToEnd } from '../claude/headless.ts';
import { asPlainMessage, type Launch } from '../claude/launch.ts';
import { isSwitchedOn, MAX_AGE_VARIABLE, TURN_VARIABLE } from '../session/age-limit.ts';
import type { RunReport } from '../session/decision.ts';
import { Failure } from '../session/failure.ts';
import { forecast, isSafeMode, isUnfinished, recordedMode } from '../session/forecast.ts';
import { checkPrompt, PROMPT_VARIABLE, type ResumePrompt } from '../session/resume-prompt.ts';
import type { Notes, Session } from '../session/session.ts';
import { longContextWarning, obstacleMessage, restraintMessage } from '../text/forecast.ts';
import { readDefaultPrompt } from '../vault/default-prompt.ts';
import { requireAbility } from './installed.ts';
import { holding, remember, reportOn, starting } from './launch/drive.ts';
import { holdStill } from './launch/hold-still.ts';
import { type LaunchOptions, type Stage, stageFor } from './launch/stage.ts';
import { spendPrompt } from './prompt.ts';

const WATCH_INTERVAL = 500;
/** Claude Code checks the age again, after it has started and perhaps asked whether to trust the folder. */
const START_ALLOWANCE = 10 * millisecondsInMinute;

export interface ResumeOptions extends LaunchOptions {
  continue?: boolean | undefined;
  prompt?: string | undefined;
  headless?: boolean | undefined;
  /** Send the prompt as a new message, even where Claude Code should continue the turn itself. */
  asMessage?: boolean;
}

export interface ResumePlan {
  session: Session;
  options: ResumeOptions;
  launch: Launch;
  /** What is sent, with reprise's addition; null if the session is only opened. */
  prompt: ResumePrompt | null;
  /** What a headless run gets on its standard input. */
  message?: string | undefined;
  remember: Notes;
  summary: string[];
  warnings: string[];
}

export function planResume(catalog: Catalog, target: Session, options: ResumeOptions = {}): ResumePlan {
  const found = catalog.current(target);
  const { obstacle } = forecast(found, {});
  if (obstacle && obstacle !== 'missing') throw new Failure(obstacleMessage(found, obstacle));
  const stage = stageFor(catalog, found, options.headless ? 'headless' : 'terminal', options);
  const { session } = stage;
  const base = { session, options, remember: stage.remember, warnings: [...stage.warnings, ...warningsFor(session)] };
  if (options.continue || options.headless || options.prompt !== undefined)
    return { ...base, ...continuation(catalog, stage, options) };
  const unfinished = isUnfinished(session) ? ['Its unfinished turn is not continued.'] : [];
  const summary = [`Open ${session.title} in ${session.cwd}.`, ...unfinished];
  return { ...base, launch: stage.launch({ env: holdStill(catalog, stage, false) }), prompt: null, summary };
}

/** Hands the terminal to Claude Code, and returns its exit code. */
export function runResume(catalog: Catalog, planned: ResumePlan): Promise<number> {
  return carryOut(catalog, planned, ({ launch }) => starting(catalog, launch, runInTerminal));
}

export function runHeadless(catalog: Catalog, planned: ResumePlan): Promise<RunReport> {
  return carryOut(catalog, planned, async (plan) => {
    const { session } = plan;
    const send = ({ launch, message }: ResumePlan): Promise<HeadlessRun> =>
      starting(catalog, launch, (start) => runToEnd(start, message));
    const run = await send(plan);
    // Claude Code leaves quietly when it will not continue a turn by itself, as older versions do. It still takes a message.
    const wasIgnored = !plan.message && run.didNothing;
    return reportOn(
      catalog,
      session,
      wasIgnored ? await send(planResume(catalog, session, { ...plan.options, asMessage: true })) : run,
    );
  });
}

function continuation(
  catalog: Catalog,
  stage: Stage,
  { prompt: given, headless = false, asMessage }: ResumeOptions,
): Pick<ResumePlan, 'launch' | 'prompt' | 'message' | 'summary'> {
  const { session, variable, isManaged } = stage;
  if (given !== undefined) checkPrompt(given);
  const ahead = forecast(session, { given, default: readDefaultPrompt(catalog.vault), variable: variable(PROMPT_VARIABLE) });
  if (ahead.restraint) throw new Failure(restraintMessage(session, ahead.restraint, catalog.host.now()));
  if (ahead.addition) requireAbility(catalog, 'cutOffCall', ', or open the session and say what happened');
  const text = asPlainMessage([ahead.prompt.text, ahead.addition].filter(Boolean).join('\n\n'));
  const where = `${session.title} in ${session.cwd}${headless ? ', headless,' : ''}`;
  const told = { prompt: { ...ahead.prompt, text }, summary: [`Continue ${where} with ${ahead.prompt.origin}:`, text] };

  const isOverruled = isManaged(PROMPT_VARIABLE) || (isManaged(TURN_VARIABLE) && !isSwitchedOn(variable(TURN_VARIABLE)?.value));
  if (ahead.continuable && !isOverruled && !asMessage) {
    const maxAge = String(Math.ceil((session.limit?.ms ?? 0) + START_ALLOWANCE));
    return {
      ...told,
      launch: stage.launch({ env: { [TURN_VARIABLE]: '1', [MAX_AGE_VARIABLE]: maxAge, [PROMPT_VARIABLE]: text } }),
    };
  }
  const env = holdStill(catalog, stage, headless);
  return headless
    ? { ...told, launch: stage.launch({ env }), message: text }
    : { ...told, launch: stage.launch({ env, prompt: text }) };
}

function warningsFor(session: Session): string[] {
  const mode = recordedMode(session);
  return [
    mode && !isSafeMode(mode) && `It ran in permission mode ${mode}, which reprise never passes on.`,
    session.flags.includes('long-context') && longContextWarning(session),
    session.damage,
  ].filter((warning) => typeof warning === 'string');
}

function carryOut<T>(catalog: Catalog, planned: ResumePlan, run: (plan: ResumePlan) => Promise<T>): Promise<T> {
  return holding(catalog, planned.session, async (held, release) => {
    const plan = planResume(catalog, held, planned.options);
    const { session, prompt, options } = plan;
    const { lastUuid } = planned.session.facts.tail;
    if (prompt && session.facts.tail.lastUuid !== lastUuid)
      throw new Failure(`${session.title} has moved on since it was shown, so the prompt was not sent. Look at it again.`);
    remember(catalog, session, plan.remember);

    let isUnspent = prompt?.source === 'session' || (prompt?.source === 'given' && options.prompt === session.notes.prompt);
    const watch = (): void => {
      const { holder, facts } = catalog.current(session);
      // From here Claude Code's own record marks the session, and follows it through /clear and /resume.
      if (holder && !options.headless) release();
      if (isUnspent && facts.tail.lastUuid !== lastUuid) {
        spendPrompt(catalog, session);
        isUnspent = false;
      }
      if (!holder || isUnspent) return;
      clearInterval(timer);
      // Claude Code may run for days, and the next reprise should not have to read everything again.
      void catalog.save();
    };
    const quietly = (): void => ifPresent(session.path, watch, ignore);
    const timer = setInterval(quietly, WATCH_INTERVAL);
    return run(plan).finally(() => {
      clearInterval(timer);
      if (isUnspent) quietly();
    });
  });
}
