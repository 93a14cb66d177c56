import { expect, test } from 'vitest';
import { lab } from './support/lab.ts';
import type { Kind } from './support/recordings.ts';
import { isBefore } from './support/version.ts';

const states: Record<Kind, string> = {
  finished: 'idle',
  'multi-turn': 'idle',
  compacted: 'idle',
  interactive: 'idle',
  crashed: 'idle',
  'killed-waiting': 'interrupted',
  'killed-mid-tool': 'interrupted',
  'killed-after-result': 'interrupted',
  terminated: 'interrupted',
  // Up to 2.1.260 at least, SIGINT leaves no sign in a headless run's transcript.
  cancelled: isBefore('2.1.261') ? 'interrupted' : 'cancelled',
  'max-turns': 'cancelled',
  'api-error': 'failed',
  'deferred-bash': 'deferred',
  'deferred-always': 'deferred',
  'deferred-once': 'deferred',
  'deferred-gate-gone': 'deferred',
  'deferred-parallel': 'deferred',
  'deferred-question': 'deferred',
  'deferred-plan': 'deferred',
  'deferred-mcp': 'deferred',
  'deferred-mcp-gone': 'unavailable',
  'deferred-mcp-disabled': 'unavailable',
  'deferred-denied': 'unavailable',
  'deferred-resolved': 'idle',
  'deferred-abandoned': 'idle',
  'deferred-dropped': 'idle',
  'subagent-stalled': 'idle',
  'subagent-orphaned': 'idle',
};

test.each(Object.entries(states) as [Kind, string][])('a real %s session is listed as %s', async (kind, state) => {
  const machine = await lab();
  const { id, cwd, path, callId } = await machine.record(kind);
  const pending = state === 'deferred' || state === 'unavailable' ? { id: callId } : null;
  expect(await machine.list()).toMatchObject([{ id, name: kind, cwd, path, state, pending }]);
});

test.each([
  ['crashed', 'was-open', 'interactive'],
  ['subagent-stalled', 'stalled', 'finished'],
  ['subagent-orphaned', 'stalled', 'finished'],
  ['finished', 'headless', 'interactive'],
] as const)('a real %s session is flagged %s, and a %s one is not', async (kind, flag, otherKind) => {
  const machine = await lab();
  const { id } = await machine.record(kind);
  // Before 2.1.260 a crash leaves only its process record, which the next Claude Code clears: reprise has to see it first.
  if (isBefore('2.1.260')) await machine.list();
  await machine.record(otherKind);
  expect(await machine.list(`is:${flag}`)).toMatchObject([{ id }]);
});

test('a session that is open in Claude Code is running until it exits', async () => {
  const machine = await lab();
  const session = await machine.record('interactive');
  const terminal = await machine.openClaude(['--resume', session.id], session);
  await expect.poll(() => machine.list()).toMatchObject([{ state: 'running' }]);
  await machine.say(terminal, '/exit');
  await terminal.exited();
  expect(await machine.list()).toMatchObject([{ state: 'idle' }]);
});
