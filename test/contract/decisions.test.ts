import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRows, writeJson } from './support/files.ts';
import { type Lab, lab } from './support/lab.ts';
import type { Session } from './support/recordings.ts';
import { bashCall, countedCall, gate, ticketsConfig } from './support/tools.ts';
import { until } from './support/until.ts';
import { isBefore } from './support/version.ts';

const canOnlyReject = isBefore('2.1.260');

function decide(machine: Lab, verb: string, { id, callId = '' }: Session, ...rest: string[]) {
  return machine.reprise([verb, id, '--call', callId, '--json', ...rest]);
}

async function listed(machine: Lab, { id }: Session) {
  return (await machine.list()).find((session) => session.id === id);
}

test.runIf(canOnlyReject)('approve and answer name the version that they need', async () => {
  const machine = await lab();
  const [call, question] = [await machine.record('deferred-gate-gone'), await machine.record('deferred-question')];
  for (const refused of [await decide(machine, 'approve', call), await decide(machine, 'answer', question, 'Asia', 'Lint')])
    expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('needs 2.1.260 or later') });
  expect([machine.runs(call), machine.told()]).toEqual([0, []]);
});

describe.skipIf(canOnlyReject)('approve', () => {
  test('runs the call once in its own folder, and tells the model the note and where to stop', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    machine.settings(session, { ...gate('approval'), env: { CLAUDE_CODE_RESUME_PROMPT: 'From the settings' } });
    machine.model.script({ text: 'Deployed' });
    const { exitCode, stdout } = await decide(machine, 'approve', session, '--note', '/staging "only" $(x)');
    expect(JSON.parse(stdout)).toMatchObject({ outcome: 'completed', result: 'Deployed', pending: null });
    expect([exitCode, machine.runs(session), machine.told().length]).toEqual([0, 1, 1]);
    expect(machine.told()[0]?.latest).toMatch(/approved the pending Bash call.*\/staging "only" \$\(x\).*report, and stop/s);
    expect(machine.told()[0]?.text).not.toContain('From the settings');
    expect((await decide(machine, 'approve', session)).exitCode).toBe(2);
    expect(machine.runs(session)).toBe(1);
  });

  test('leaves the gate on for the next call, which the old id does not approve', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    machine.model.script({ calls: [bashCall('echo next >> runs.log')] });
    const { exitCode, stdout } = await decide(machine, 'approve', session);
    expect(JSON.parse(stdout)).toMatchObject({ outcome: 'deferred', pending: { input: { command: 'echo next >> runs.log' } } });
    expect([exitCode, (await decide(machine, 'approve', session)).exitCode, machine.runs(session)]).toEqual([3, 2, 1]);
  });

  test('denies any other permission request, but not an ask rule on the call itself', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    machine.settings(session, { ...gate('approval'), permissions: { ask: ['Bash'] } });
    machine.model.script({ calls: [{ name: 'Write', input: { file_path: join(session.cwd, 'extra'), content: 'x' } }] });
    expect((await decide(machine, 'approve', session)).exitCode).toBe(0);
    expect(machine.runs(session)).toBe(1);
    expect(machine.told().at(-1)?.latest).toContain('Nobody is here to grant this permission');
    expect(() => readFileSync(join(session.cwd, 'extra'))).toThrow('ENOENT');
  });

  test('twice at once runs the call once', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    const both = await Promise.all([decide(machine, 'approve', session), decide(machine, 'approve', session)]);
    expect([both.map(({ exitCode }) => exitCode).sort(), machine.runs(session)]).toEqual([[0, 2], 1]);
  });

  test('of parallel calls runs only the one that was shown', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-parallel');
    const pending = (await listed(machine, session))?.pending as { id: string; input: { command: string } };
    await decide(machine, 'approve', { ...session, callId: pending.id });
    expect(`echo ${readFileSync(join(session.cwd, 'runs.log'), 'utf8').trim()} >> runs.log`).toBe(pending.input.command);
  });

  test('with the gate gone says so, and defers every later call', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-gate-gone');
    machine.model.script({ calls: [countedCall] });
    const { exitCode, stderr } = await decide(machine, 'approve', session);
    expect(stderr).toContain('no longer configured');
    expect([exitCode, machine.runs(session)]).toEqual([3, 1]);
  });

  test('of a call that was cut off needs --again', async () => {
    const machine = await lab();
    const cwd = machine.project('slow');
    machine.settings({ cwd }, gate('approval'));
    writeJson(join(cwd, 'hold'), {});
    machine.model.script({ calls: [bashCall('echo run >> runs.log; echo $PPID > pid; while [ -e hold ]; do sleep 0.1; done')] });
    const { session_id: id, deferred_tool_use } = JSON.parse(
      (await machine.claude(['-p', 'Go', '--output-format=json'], { cwd })).stdout,
    );
    const session = { id, cwd, callId: deferred_tool_use.id, name: null, path: '' };
    const first = decide(machine, 'approve', session);
    await until(() => readRows(join(cwd, 'pid')).length > 0);
    process.kill(readRows(join(cwd, 'pid'))[0] as unknown as number, 'SIGKILL');
    rmSync(join(cwd, 'hold'));
    expect((await first).exitCode).toBe(4);
    expect(await decide(machine, 'approve', session)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--again') });
    expect(machine.runs(session)).toBe(1);
    expect([(await decide(machine, 'approve', session, '--again')).exitCode, machine.runs(session)]).toEqual([0, 2]);
  });

  test('passes --max-turns and --disallowedTools through', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    const read = { calls: [{ name: 'Read', input: { file_path: join(session.cwd, 'runs.log') } }] };
    machine.model.script(read, read, read);
    const { stdout } = await decide(machine, 'approve', session, '--', '--disallowedTools', 'Write', '--max-turns', '1');
    expect(JSON.parse(stdout).outcome).toBe('max-turns');
    expect(machine.told()[0]?.tools).toContain('Read');
    expect(machine.told()[0]?.tools).not.toContain('Write');
  });

  test('keeps ruling on the calls of a subagent that outlives the first reply', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    const errand = { description: 'Check', prompt: 'Check the log', subagent_type: 'general-purpose', run_in_background: true };
    machine.settings(session, {
      hooks: { ...gate('approval').hooks, SubagentStart: [{ hooks: [{ type: 'command', command: 'sleep 1' }] }] },
    });
    machine.model.script(
      { calls: [{ name: 'Agent', input: errand }] },
      { when: errand.prompt, calls: [{ name: 'Read', input: { file_path: join(session.cwd, 'runs.log') } }] },
      { when: '<task-notification>', text: 'The last result' },
    );
    const { exitCode, stdout } = await decide(machine, 'approve', session);
    expect([exitCode, JSON.parse(stdout).result]).toEqual([0, 'The last result']);
    expect(machine.told().some(({ latest }) => /1\trun/.test(latest))).toBe(true);
  });

  test('detached outlives its command, and its result is kept', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    machine.model.script({ text: 'Finished in the background' });
    expect((await decide(machine, 'approve', session, '--detach')).exitCode).toBe(0);
    await expect.poll(async () => (await listed(machine, session))?.state).toBe('idle');
    expect((await machine.reprise(['show', session.id])).stdout).toMatch(/Approved Bash.*Finished in the background/s);
    expect(machine.runs(session)).toBe(1);
  });
});

describe.skipIf(canOnlyReject)('a gate that defers again', () => {
  test('is overridden only afterwards, and for that one call', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-always');
    expect((await decide(machine, 'approve', session, '--override-gate')).exitCode).toBe(2);
    const again = await decide(machine, 'approve', session);
    expect([again.exitCode, JSON.parse(again.stdout).outcome, machine.runs(session)]).toEqual([3, 'deferred-again', 0]);

    machine.model.script({ calls: [countedCall] });
    const { exitCode, stdout } = await decide(machine, 'approve', session, '--override-gate', '--note', 'Just this');
    expect([exitCode, machine.runs(session), machine.told().length]).toEqual([3, 1, 1]);
    expect(machine.told()[0]?.latest).toContain('Just this');
    expect(machine.gateLog(session).at(-1)).toMatchObject({ id: JSON.parse(stdout).pending.id, decision: 'defer' });
  });

  test('is not overridden once it denies', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-always');
    await decide(machine, 'approve', session);
    machine.settings(session, gate('deny'));
    const { exitCode, stdout } = await decide(machine, 'approve', session, '--override-gate');
    expect([exitCode, JSON.parse(stdout).outcome, machine.runs(session)]).toEqual([4, 'denied', 0]);
  });
});

describe('reject', () => {
  const kinds = [
    'deferred-bash',
    'deferred-once',
    'deferred-gate-gone',
    'deferred-mcp',
    'deferred-mcp-gone',
    'deferred-denied',
  ] as const;
  test.each([...kinds, 'deferred-question', 'deferred-plan'] as const)(
    'frees %s without running it, and says why',
    async (kind) => {
      const machine = await lab();
      const session = await machine.record(kind);
      const { exitCode, stdout } = await decide(machine, 'reject', session, '--reason', 'We are in a freeze');
      expect([exitCode, JSON.parse(stdout).outcome, machine.runs(session), machine.told().length]).toEqual([
        0,
        'completed',
        0,
        1,
      ]);
      expect(machine.told()[0]?.latest).toMatch(/rejected the pending .*We are in a freeze/s);
      expect((await listed(machine, session))?.state).toBe('idle');
    },
  );

  test('does not run the call if reprise is killed as Claude Code starts', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-gate-gone');
    const script = '[ "$1" = --version ] && exec claude --version; kill -9 $PPID; claude "$@" >/dev/null; touch ended';
    const wrapper = join(machine.root, 'wrapper');
    appendFileSync(wrapper, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
    writeJson(join(machine.home, '.config/reprise/config.json'), { claudeCommand: wrapper });
    expect((await decide(machine, 'reject', session)).signal).toBe('SIGKILL');
    await expect.poll(() => readFileSync(join(session.cwd, 'ended'), 'utf8')).toBe('');
    expect(machine.runs(session)).toBe(0);
  });

  test('frees a call that is too far back for Claude Code to find, which approve refuses', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-bash');
    appendFileSync(session.path, `${JSON.stringify({ type: 'padding', text: 'x'.repeat(2 ** 20) })}\n`);
    expect(await decide(machine, 'approve', session)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('1 MiB') });
    expect([(await decide(machine, 'reject', session)).exitCode, machine.runs(session)]).toEqual([0, 0]);
    expect((await listed(machine, session))?.state).toBe('idle');
  });
});

test.skipIf(canOnlyReject)('answers reach the model: several questions, several choices and free text', async () => {
  const machine = await lab();
  const session = await machine.record('deferred-question');
  expect((await decide(machine, 'answer', session, 'Wherever is cheapest', 'lint,tests')).exitCode).toBe(0);
  expect(machine.told()[0]?.latest).toMatch(/"Which region\?"="Wherever is cheapest".*"Which checks\?"="Lint, Tests"/s);
});

test.skipIf(canOnlyReject)('an approved plan leaves plan mode', async () => {
  const machine = await lab();
  const session = await machine.record('deferred-plan');
  expect((await decide(machine, 'approve', session)).exitCode).toBe(0);
  expect(machine.told()[0]?.latest).toContain('User has approved your plan');
});

describe.skipIf(canOnlyReject)('an unavailable call', () => {
  test('names its server, and runs once --mcp-config supplies it', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-mcp-gone');
    const refused = await decide(machine, 'approve', session);
    expect(refused.exitCode).toBe(2);
    expect(refused.stderr).toMatch(/Server "tickets".*Looked in: .*\.mcp\.json/s);
    const { exitCode } = await decide(machine, 'approve', session, '--', '--mcp-config', JSON.stringify(ticketsConfig));
    expect([exitCode, machine.runs(session)]).toEqual([0, 1]);
  });

  test('that the files did not foretell is remembered, and can be tried again', async () => {
    const machine = await lab();
    const session = await machine.record('deferred-mcp');
    writeJson(join(session.cwd, '.mcp.json'), { mcpServers: { tickets: { command: '/bin/false' } } });
    machine.settings({ cwd: machine.home }, { env: { CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL: '1' } });
    const { exitCode, stdout } = await decide(machine, 'approve', session);
    expect([exitCode, JSON.parse(stdout).outcome, (await listed(machine, session))?.state]).toEqual([
      3,
      'unavailable',
      'unavailable',
    ]);
    writeJson(join(session.cwd, '.mcp.json'), ticketsConfig);
    expect([(await decide(machine, 'approve', session)).exitCode, machine.runs(session)]).toEqual([0, 1]);
  });
});
