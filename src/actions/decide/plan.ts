import type { Catalog } from '../../catalog/catalog.ts';
import { hasManagedHook } from '../../claude/gate.ts';
import { asObject, type JsonObject } from '../../claude/json.ts';
import { APPROVAL_VARIABLE, DROP_VARIABLE, type Launch } from '../../claude/launch.ts';
import { isSwitchedOn } from '../../session/age-limit.ts';
import { decisionPrompt, type Verdict } from '../../session/decision.ts';
import { Failure } from '../../session/failure.ts';
import { matchAnswers } from '../../session/questions.ts';
import { checkPrompt, PROMPT_VARIABLE } from '../../session/resume-prompt.ts';
import type { Notes, Session } from '../../session/session.ts';
import { callHeadline } from '../../text/call.ts';
import { commandFor } from '../../text/command.ts';
import { obstacleMessage, waysToDecide } from '../../text/forecast.ts';
import { type Card, cardFor } from '../card.ts';
import { requireAbility, tooOldFor } from '../installed.ts';
import { holdStill } from '../launch/hold-still.ts';
import { type LaunchOptions, type Stage, stageFor } from '../launch/stage.ts';

export interface DecisionOptions extends LaunchOptions {
  verdict: Verdict;
  /** The call that was shown. */
  callId: string;
  /** A note for the model, or the reason for a rejection. */
  note?: string | undefined;
  /** One for each question. */
  answers?: string[] | undefined;
  overrideGate?: boolean | undefined;
  again?: boolean | undefined;
  /** Try it although its tool seems to be gone. */
  anyway?: boolean | undefined;
}

export interface DecisionPlan {
  session: Session;
  options: DecisionOptions;
  card: Card;
  note: string | null;
  /** What the model is told once the call is settled. */
  prompt: string;
  /** The call's input with the answers filled in. */
  input: JsonObject | undefined;
  /** The first run, which settles the call. */
  launch: Launch;
  /** `continues` sends the prompt itself; `pauses` leaves that to `sequel`; `abandons` starts with the prompt. */
  method: 'continues' | 'pauses' | 'abandons';
  /** A run with the user's hooks off, for when the gate defers the call again. */
  override: Launch | null;
  /** The run that sends the prompt, where the one that settled the call could not. */
  sequel: Launch;
  remember: Notes;
  summary: string[];
  warnings: string[];
}

export function planDecision(catalog: Catalog, target: Session, options: DecisionOptions): DecisionPlan {
  const { verdict, callId } = options;
  const stage = stageFor(catalog, awaiting(catalog.current(target), callId), 'decision', options);
  const { session, venue } = stage;
  const card = cardFor(catalog, session, venue.layers);
  const { call, questions } = card;
  const rejects = verdict === 'reject';
  checkHooksWork(stage);
  if (!rejects) checkMayRun(catalog, stage, card, options);

  const note = options.note?.trim() ? checkPrompt(options.note) : (session.notes.prompt ?? null);
  const prompt = decisionPrompt(verdict, call, note, card.mayHaveStarted);
  const answers = verdict === 'answer' ? matchAnswers(questions, options.answers ?? []) : undefined;
  const still = holdStill(catalog, stage, true);
  const sequelEnv = { ...still, [DROP_VARIABLE]: rejects ? '1' : '0' };
  const env = { ...sequelEnv, [PROMPT_VARIABLE]: prompt, ...(rejects ? {} : { [APPROVAL_VARIABLE]: call.id }) };
  // An older Claude Code would run the call without waiting for the denial, so there the tool is taken away instead.
  const without = rejects && tooOldFor(catalog, 'callControl') ? call.tool : undefined;
  const abandons = Boolean(without ?? card.cannotApprove);
  const action = { approve: 'Run once', answer: 'Answer', reject: 'Reject' }[verdict];
  return {
    session,
    options,
    card,
    note,
    prompt,
    input: answers && { ...asObject(call.input), answers },
    launch: stage.launch({ env, without }),
    method: abandons ? 'abandons' : stage.isManaged(PROMPT_VARIABLE) ? 'pauses' : 'continues',
    override: options.overrideGate && !rejects ? stage.launch({ env, settings: { disableAllHooks: true } }) : null,
    sequel: stage.launch({ env: sequelEnv }),
    remember: stage.remember,
    summary: [
      `${action}, in ${session.cwd}:${answers ? '' : ` ${callHeadline(call)}`}`,
      ...Object.entries(answers ?? {}).map(([question, answer]) => `${question} ${answer}`),
      ...(options.overrideGate ? ['If the gate defers it again, your hooks are switched off for this one call.'] : []),
      `Then ${session.title} finishes its turn headless${note ? `, with the note: ${note}` : '.'}`,
    ],
    warnings: [...stage.warnings, ...card.warnings],
  };
}

function awaiting(session: Session, callId: string): Session {
  const { title, holder, pending, state } = session;
  if (holder) throw new Failure(obstacleMessage(session, 'running'));
  if (!pending)
    throw new Failure(`${title} has no deferred call: it is ${state}. See what happened: ${commandFor('show', session)}`);
  if (pending.id === callId) return session;
  throw new Failure(
    `Nothing was done: ${title} is not waiting on ${callId}, but on ${pending.id} (${callHeadline(pending)}).\nLook at it first: ${commandFor('show', session)}`,
  );
}

/** reprise steers a decision through a hook of its own, which these two settings would silence. */
function checkHooksWork({ venue, variable }: Stage): void {
  const policy = venue.layers.find(({ scope, values }) => scope === 'managed' && values.disableAllHooks === true);
  const simple = variable('CLAUDE_CODE_SIMPLE');
  const cause = policy
    ? `disableAllHooks in ${policy.path}`
    : isSwitchedOn(simple?.value) && `CLAUDE_CODE_SIMPLE (${simple?.source})`;
  if (cause) throw new Failure(`${cause} switches off every hook, so reprise could not control the call. Unset it first.`);
}

function checkMayRun(catalog: Catalog, { session, venue, survey }: Stage, card: Card, options: DecisionOptions): void {
  const { call, questions } = card;
  const refuse = (reason: string, wayOut: string): never => {
    throw new Failure(`${reason}\n${wayOut}`);
  };
  const reject = `Reject it, which frees the session: ${commandFor('reject', session)}`;
  if (card.cannotApprove) refuse(card.cannotApprove, reject);
  if (questions.length > 0 !== (options.verdict === 'answer'))
    refuse(`The pending call is ${questions.length > 0 ? 'a question' : `${call.tool}, not a question`}.`, waysToDecide(session));
  const missing = options.anyway ? null : survey.unavailability(call.tool, venue);
  if (missing) {
    const searched = missing.searched.length > 0 ? `\nLooked in: ${missing.searched.join(', ')}` : '';
    const retry = `Supply the server: ${commandFor('approve', session, '--call', call.id, '--', '--mcp-config', 'FILE')}\n`;
    const doubt = missing.certain ? '' : 'Try it regardless with --anyway.\n';
    refuse(`${call.tool} is unavailable. ${missing.reason}${searched}`, `${missing.server ? retry : ''}${doubt}${reject}`);
  }
  if (card.mayHaveStarted && !options.again)
    refuse(
      'This call may already have started, and its result was never saved.',
      'Check its effects. To run it all the same, pass --again.',
    );
  if (options.overrideGate && hasManagedHook(call.tool, venue.layers))
    refuse(`A managed hook watches ${call.tool}, and reprise never overrides one.`, 'Satisfy that hook, or reject the call.');
  if (options.overrideGate && !card.mayOverride)
    refuse('--override-gate is only for a call that the gate has deferred again.', 'Approve it without that option first.');
  requireAbility(catalog, 'callControl', ', or reject the call');
}
