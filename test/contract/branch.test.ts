import { readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRows } from './support/files.ts';
import { DAY, type Lab, lab } from './support/lab.ts';
import type { Session } from './support/recordings.ts';
import { bashCall } from './support/tools.ts';

async function branch(machine: Lab, { id }: Session, ...args: string[]) {
  const { stdout, stderr, exitCode } = await machine.reprise(['branch', id, '--json', ...args]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  return JSON.parse(stdout) as Session;
}

/** Everything that the model is told when the real Claude Code resumes a session. */
async function history(machine: Lab, { id, cwd }: Session, ...flags: string[]) {
  const { exitCode, stderr } = await machine.claude(['-p', '--resume', id, ...flags, '--', 'Go on'], { cwd });
  expect(exitCode, stderr).toBe(0);
  return machine.told().at(-1)?.text ?? '';
}

const landmarks = (text: string) => text.match(/(Question|Answer) (one|two|three|four)|Summary of three|Go on/g);
const FIRST_TWO = ['Question one', 'Answer one', 'Question two', 'Answer two'];

test('a branch has the whole history, and the original does not change', async () => {
  const machine = await lab();
  const parent = await machine.record('multi-turn');
  const before = [readFileSync(parent.path), statSync(parent.path).mtimeMs];
  const told = await history(machine, await branch(machine, parent));
  expect(landmarks(told)).toEqual([...FIRST_TWO, 'Question three', 'Answer three', 'Go on']);
  expect([readFileSync(parent.path), statSync(parent.path).mtimeMs]).toEqual(before);
});

test('across a compaction, a branch is told what the original is told', async () => {
  const machine = await lab();
  const parent = await machine.record('compacted');
  const [whole, early, justBefore] = [
    await branch(machine, parent),
    await branch(machine, parent, '--at', '2'),
    await branch(machine, parent, '--at', '3'),
  ];
  const original = landmarks(await history(machine, parent));
  expect(original).toContain('Summary of three');
  expect(landmarks(await history(machine, whole))).toEqual(original);
  expect(landmarks(await history(machine, early))).toEqual([...FIRST_TWO, 'Go on']);
  expect(landmarks(await history(machine, justBefore))).toEqual([...FIRST_TWO, 'Question three', 'Answer three', 'Go on']);
});

test.for(['finished', 'deferred-resolved', 'deferred-abandoned', 'api-error'] as const)(
  '%s and then compacted, a branch is told the same',
  async (kind) => {
    const machine = await lab();
    const parent = await machine.record(kind);
    machine.model.script({ text: 'Answer one' }, { text: 'Summary of three questions' });
    for (const prompt of ['Question one', '/compact']) await machine.claude(['-p', '--resume', parent.id, '--', prompt], parent);
    const copy = await branch(machine, parent);
    const original = landmarks(await history(machine, parent));
    expect(original).toContain('Summary of three');
    expect(landmarks(await history(machine, copy))).toEqual(original);
  },
);

test('a rewound turn stays out, and both of two parallel calls stay in', async () => {
  const machine = await lab();
  const parent = await machine.record('multi-turn');
  const second = readRows(parent.path).find((row) => row.type === 'assistant' && JSON.stringify(row).includes('Answer two'));
  machine.model.script({ calls: [bashCall('echo left$((1))'), bashCall('echo right$((2))')] }, { text: 'Answer four' });
  const flags = ['--resume-session-at', second.uuid, '--allowedTools', 'Bash'];
  await machine.claude(['-p', '--resume', parent.id, ...flags, '--', 'Question four'], parent);
  const copy = await branch(machine, parent);
  expect(readFileSync(copy.path, 'utf8')).not.toContain('Answer three');
  const told = await history(machine, copy);
  expect(landmarks(told)).toEqual([...FIRST_TWO, 'Question four', 'Answer four', 'Go on']);
  expect(told.match(/echo (left|right)/g)).toEqual(['echo left', 'echo right']);
  expect(readFileSync(copy.path, 'utf8').match(/"type":"tool_result"/g)).toHaveLength(2);
});

test('a branch in another worktree is found by name there, and works there', async () => {
  const machine = await lab();
  const parent = await machine.record('multi-turn');
  const cwd = machine.project('second-worktree');
  const copy = await branch(machine, parent, '--in', cwd, '--name', 'elsewhere', '--at', '2');
  expect(await machine.list('elsewhere')).toMatchObject([
    { id: copy.id, cwd, parentId: parent.id, state: 'idle', flags: ['named', 'fork'] },
  ]);
  const terminal = await machine.openClaude(['--resume', 'elsewhere'], { cwd });
  await terminal.toShow('Answer two');
  machine.model.script({ when: 'Go on', text: 'Answer four' });
  await machine.say(terminal, 'Go on');
  await terminal.toShow('Answer four');
  expect(landmarks(machine.told().at(-1)?.text ?? '')).toEqual([...FIRST_TWO, 'Go on']);
});

test("Claude Code's picker lists the branch of a headless session", async () => {
  const machine = await lab();
  const parent = await machine.record('multi-turn');
  await branch(machine, parent);
  await machine.terminal(['claude', '--resume'], parent).toShow('multi-turn (branch)');
});

test.for(['deferred-gate-gone', 'deferred-parallel'] as const)('a branch of %s has no call to run', async (kind) => {
  const machine = await lab();
  const parent = await machine.record(kind);
  machine.settings(parent, { permissions: { allow: ['Bash'] } });
  const copy = await branch(machine, parent);
  await machine.claude(['-p', '--resume', copy.id], { cwd: copy.cwd, env: { CLAUDE_CODE_RESUME_INTERRUPTED_TURN: '1' } });
  await history(machine, copy);
  expect(machine.runs(parent)).toBe(0);
  const states = Object.fromEntries((await machine.list()).map(({ id, state }) => [id, state]));
  expect(states).toEqual({ [parent.id]: 'deferred', [copy.id]: 'idle' });
});

test('a running session can be branched in the middle of a turn', async () => {
  const machine = await lab();
  const parent = await machine.record('multi-turn');
  const terminal = await machine.openClaude(['--resume', parent.id], parent);
  machine.model.script({ when: 'Question four', hang: true });
  await machine.say(terminal, 'Question four');
  await expect.poll(() => readRows(parent.path).some((row) => row.message?.content === 'Question four')).toBe(true);
  const copy = await branch(machine, parent);
  expect(await machine.list('is:running')).toMatchObject([{ id: parent.id }]);
  expect(await machine.list('is:fork')).toMatchObject([{ state: 'cancelled', flags: ['fork'] }]);
  const told = await history(machine, copy);
  expect(landmarks(told)).toEqual([...FIRST_TWO, 'Question three', 'Answer three', 'Question four', 'Go on']);
});

test('`reprise branch` opens the branch in Claude Code', async () => {
  const machine = await lab();
  const parent = await machine.record('multi-turn');
  const terminal = machine.terminal(['reprise', 'branch', parent.id, '--at', '2']);
  await terminal.toShow('Answer two');
  expect(terminal.screen()).not.toContain('Answer three');
});

test('Claude Code knows a renamed session by its new name, and its age stays', async () => {
  const machine = await lab();
  const session = await machine.record('interactive');
  machine.age(session, 3 * DAY);
  const [[before], { mtimeMs }] = [await machine.list(), statSync(session.path)];
  expect((await machine.reprise(['rename', session.id, 'fresh-name'])).exitCode).toBe(0);
  expect(await machine.list()).toMatchObject([{ name: 'fresh-name', updatedAt: before?.updatedAt }]);
  expect(statSync(session.path).mtimeMs).toBeCloseTo(mtimeMs, 1);

  const picker = machine.terminal(['claude', '--resume'], session);
  await picker.toShow('fresh-name');
  await picker.close();
  const terminal = machine.terminal(['claude', '--resume', 'fresh-name'], session);
  await expect.poll(() => machine.list('is:running'), { timeout: 20_000 }).toMatchObject([{ id: session.id }]);
  await terminal.close();
  expect(await machine.list()).toMatchObject([{ name: 'fresh-name' }]);
});
