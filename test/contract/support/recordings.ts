import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readRows, tree, writeJson } from './files.ts';
import type { Lab } from './lab.ts';
import { Recorder } from './recorder.ts';
import { bashCall, countedCall, gate, planSteps, questionCall, ticketCall, ticketsConfig } from './tools.ts';

export type Kind = keyof typeof recordings;

/** `callId` is the newest deferred call's, in the kinds that have one. */
export type Session = { id: string; name: string | null; cwd: string; path: string; callId?: string };

const ALLOW_BASH = ['--allowedTools', 'Bash'];
const ASKS_USER = ['--permission-prompt-tool', 'stdio'];
const oneCall = { replies: [{ calls: [countedCall] }], flags: ALLOW_BASH };
const errand = { description: 'Read the logs', prompt: 'Find the first error' };
const delegation = [
  { calls: [{ name: 'Agent', input: { ...errand, subagent_type: 'general-purpose', run_in_background: true } }] },
  { when: errand.prompt, hang: true },
];

const recordings = {
  finished: (it) => it.finish('Run the job', oneCall),
  'multi-turn': converse,
  compacted: async (it) => {
    await converse(it);
    await it.finish('/compact', { replies: [{ text: 'Summary of three questions' }] });
    await it.finish('Question four', { replies: [{ text: 'Answer four' }] });
  },
  interactive: async (it) => {
    const terminal = await it.chat();
    await it.lab.say(terminal, '/exit');
    await terminal.exited();
  },
  crashed: async (it) => (await it.chat()).close(),
  'killed-waiting': (it) => it.cutOffWaiting('SIGKILL'),
  terminated: (it) => it.cutOffWaiting('SIGTERM'),
  cancelled: (it) => it.cutOffWaiting('SIGINT'),
  'killed-mid-tool': async (it) => {
    // The command outlives Claude Code, so it ends when this file goes.
    const hold = join(it.cwd, 'hold');
    writeJson(hold, {});
    const replies = [{ calls: [bashCall('echo run >> runs.log; while [ -e hold ]; do sleep 0.1; done')] }];
    await it.cutOff(
      'SIGKILL',
      'Run the slow job',
      { replies, flags: ALLOW_BASH },
      () => it.lab.runs(it) > 0 && it.has('assistant'),
    );
    rmSync(hold);
  },
  'killed-after-result': (it) => {
    const turn = { ...oneCall, replies: [...oneCall.replies, { hang: true }] };
    return it.cutOff(
      'SIGKILL',
      'Run the job',
      turn,
      () => it.lab.told().length > 1 && it.rows().some((row) => row.toolUseResult),
    );
  },
  'max-turns': (it) =>
    it.finish('Run the job', { ...oneCall, flags: [...ALLOW_BASH, '--max-turns=1'] }, { subtype: 'error_max_turns' }),
  'api-error': (it) => it.finish('Summarise the logs', { replies: [{ error: 500 }] }, { is_error: true }),
  'deferred-bash': deferBash,
  'deferred-always': (it) => it.defer('always', countedCall),
  'deferred-once': (it) => it.defer('once', countedCall),
  'deferred-gate-gone': (it) => {
    // With the gate gone, this rule would let the call run unapproved.
    it.lab.settings(it, { permissions: { allow: ['Bash'] } });
    return it.endDeferred(oneCall.replies, ['--settings', JSON.stringify(gate('always'))]);
  },
  'deferred-parallel': (it) => {
    it.lab.settings(it, gate('approval'));
    return it.endDeferred([{ calls: [countedCall, bashCall('echo second run >> runs.log')] }]);
  },
  'deferred-question': (it) => it.defer('approval', questionCall, ASKS_USER),
  'deferred-plan': (it) => {
    it.lab.settings(it, gate('approval', 'ExitPlanMode'));
    return it.endDeferred(planSteps, [...ASKS_USER, '--permission-mode=plan']);
  },
  'deferred-mcp': deferTicket,
  'deferred-mcp-gone': loseTicketServer,
  'deferred-mcp-disabled': async (it) => {
    await deferTicket(it);
    it.lab.settings(it, { ...gate('approval', ticketCall.name), disabledMcpjsonServers: ['tickets'] });
  },
  'deferred-denied': async (it) => {
    await deferBash(it);
    it.lab.settings(it, { ...gate('approval'), permissions: { deny: ['Bash'] } });
  },
  'deferred-resolved': async (it) => {
    await deferBash(it);
    await it.finish(null, { env: { REPRISE_APPROVED_CALL: it.deferredCall() ?? '' } }, { stop_reason: 'end_turn' });
  },
  'deferred-abandoned': async (it) => {
    await deferBash(it);
    await it.finish('Leave it', {}, { stop_reason: 'end_turn' });
  },
  'deferred-dropped': async (it) => {
    await loseTicketServer(it);
    await it.finish('Skip the ticket', { env: { CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL: '1' } });
  },
  'subagent-stalled': (it) =>
    it.finish('Delegate it', { replies: delegation, env: { CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS: '1000' } }),
  'subagent-orphaned': (it) => {
    const replied = () => it.rows().some((row) => row.message?.stop_reason === 'end_turn');
    const subagentBegan = () =>
      tree(it.path.replace(/\.jsonl$/, '')).some((file) => file.endsWith('.jsonl') && readRows(file).length > 0);
    return it.cutOff('SIGKILL', 'Delegate it', { replies: delegation }, () => replied() && subagentBegan());
  },
} satisfies Record<string, (it: Recorder) => Promise<unknown>>;

/** By default a session is named after its kind, and gets a project folder of that name. */
export async function record(
  lab: Lab,
  kind: Kind,
  { name = kind, cwd }: { name?: string | null; cwd?: string } = {},
): Promise<Session> {
  const it = new Recorder(lab, cwd ?? lab.project(name ?? kind), name);
  lab.model.reset();
  await recordings[kind](it);
  lab.model.reset();
  return { id: it.id, name, cwd: it.cwd, path: it.path, callId: it.deferredCall() };
}

async function converse(it: Recorder) {
  for (const count of ['one', 'two', 'three']) await it.finish(`Question ${count}`, { replies: [{ text: `Answer ${count}` }] });
}

function deferBash(it: Recorder) {
  return it.defer('approval', countedCall);
}

function deferTicket(it: Recorder) {
  writeJson(join(it.cwd, '.mcp.json'), ticketsConfig);
  return it.defer('approval', ticketCall);
}

async function loseTicketServer(it: Recorder) {
  await deferTicket(it);
  rmSync(join(it.cwd, '.mcp.json'));
}
