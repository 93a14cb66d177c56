import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRows } from './support/files.ts';
import { DAY, type Lab, lab } from './support/lab.ts';
import { bashCall } from './support/tools.ts';
import { until } from './support/until.ts';
import { isBefore } from './support/version.ts';

const TURN = 'CLAUDE_CODE_RESUME_INTERRUPTED_TURN';
const PROMPT = 'CLAUDE_CODE_RESUME_PROMPT';

async function flagsOf(machine: Lab) {
  return (await machine.list())[0]?.flags;
}

describe('in a terminal', () => {
  test('resume NAME opens the conversation from another folder, and Claude Code takes the first key', async () => {
    const machine = await lab();
    const session = await machine.record('multi-turn');
    const terminal = machine.terminal(['reprise', 'resume', 'multi-turn']);
    await terminal.toShow('Answer three');
    await terminal.toShow('❯');
    await machine.say(terminal, 'Quiz me');
    await until(() => machine.told().length > 0);
    expect(machine.told()[0]?.text).toMatch(/Answer three.*Quiz me/s);
    await terminal.toShow('Done.');
    await machine.say(terminal, '/exit');
    expect(await terminal.exited()).toBe(0);
    expect(readRows(session.path).findLast((row) => row.type === 'assistant')?.cwd).toBe(session.cwd);
  });

  test('Ctrl+Z gives the shell back, and fg returns to Claude Code', async () => {
    const machine = await lab();
    await machine.record('multi-turn');
    const shell = machine.terminal(['bash', '--norc'], { env: { PS1: 'shell> ' } });
    await shell.toShow('shell>');
    await machine.say(shell, 'reprise resume multi-turn');
    await shell.toShow(/Answer three.*❯/s);
    await shell.press('ctrl+z');
    await shell.toShow(/Stopped.*shell>/s);
    // The terminal's answer to a query of Claude Code's may have landed on the command line.
    await shell.press('ctrl+u');
    await machine.say(shell, 'clear; fg');
    await shell.notToShow('Stopped');
    await shell.toShow('❯');
    await machine.say(shell, 'Still there');
    await until(() => machine.told().length > 0);
    expect(machine.told()[0]?.latest).toContain('Still there');
  });

  test('kill -9 sets was-open, and a resume clears it', async () => {
    const machine = await lab();
    await machine.record('crashed');
    expect(await flagsOf(machine)).toContain('was-open');
    const terminal = machine.terminal(['reprise', 'resume', 'crashed']);
    await terminal.toShow('❯');
    await machine.say(terminal, '/exit');
    await terminal.exited();
    expect(await flagsOf(machine)).not.toContain('was-open');
  });

  test('the permission mode comes back, whether the session began headless or in a terminal', async () => {
    const machine = await lab();
    const cwd = machine.project('edits');
    await machine.claude(['-p', 'Hello', '--name', 'headless', '--permission-mode', 'acceptEdits'], { cwd });
    const first = await machine.openClaude(['--name', 'terminal', '--permission-mode', 'acceptEdits'], { cwd });
    await machine.say(first, 'Hello');
    await first.toShow('Done.');
    await machine.say(first, '/exit');
    await first.exited();
    for (const name of ['headless', 'terminal']) await machine.terminal(['reprise', 'resume', name]).toShow('accept edits on');
  });

  test('an over-age turn opens idle, although the settings would continue it', async () => {
    const machine = await lab();
    const session = await machine.record('killed-waiting');
    machine.age(session, DAY);
    machine.settings(session, { env: { [TURN]: '1' } });
    const terminal = machine.terminal(['reprise', 'resume', session.id]);
    await terminal.toShow('❯');
    await machine.say(terminal, 'My own words');
    await until(() => machine.told().length > 0);
    expect(machine.told()[0]?.latest).toContain('My own words');
  });

  test.each([
    ['killed-waiting', 'Mind the lock'],
    ['api-error', '/compact is not a command here'],
    ['finished', '/compact is not a command here'],
    ['finished', '!touch made'],
    ['finished', '--version "$(id)"'],
    ['finished', 'doctor'],
  ] as const)('%s continues with the prompt %s', async (kind, prompt) => {
    const machine = await lab();
    const session = await machine.record(kind);
    machine.terminal(['reprise', 'resume', session.id, `--prompt=${prompt}`]);
    await until(() => machine.told().length > 0);
    expect(machine.told()[0]?.latest).toContain(prompt);
    expect(machine.told()[0]?.latest).not.toMatch(/<command-name>|<bash-input>|<summary>/);
  });
});

describe('headless', () => {
  test.each(['killed-waiting', 'killed-after-result', 'api-error'] as const)('%s gets its saved prompt, once', async (kind) => {
    const machine = await lab();
    const session = await machine.record(kind);
    machine.settings(session, { env: { [TURN]: '0', [PROMPT]: 'From the settings' } });
    const runs = machine.runs(session);
    await machine.reprise(['prompt', session.id, '/the 続き\nsecond line']);
    expect(await machine.reprise(['resume', session.id, '--headless'])).toMatchObject({ exitCode: 0, stdout: 'Done.' });
    expect([machine.told().length, machine.runs(session)]).toEqual([1, runs]);
    expect(machine.told()[0]?.latest).toContain('/the 続き\nsecond line');
    expect((await machine.reprise(['prompt', session.id])).stdout).toBe('From the settings');
  });

  test('a call that was cut off is shown to the model, or the version is refused', async () => {
    const machine = await lab();
    const session = await machine.record('killed-mid-tool');
    machine.settings(session, { env: { [TURN]: '1' } });
    const { exitCode, stderr } = await machine.reprise(['resume', session.id, '--headless']);
    expect([exitCode, machine.told().length, machine.runs(session)]).toEqual(isBefore('2.1.281') ? [2, 0, 1] : [0, 1, 1]);
    if (isBefore('2.1.281')) expect(stderr).toContain('needs 2.1.281 or later');
    else expect(machine.told()[0]?.text).toMatch(/echo run >> runs\.log.*Check the real state/s);
  });

  test('three continuations without a reply each reach the model, and a fourth needs --prompt', async () => {
    const machine = await lab();
    const { id } = await machine.record('api-error');
    machine.model.script({ error: 500 }, { error: 500 }, { error: 500 });
    const exitCodes = [];
    for (let attempt = 0; attempt < 4; attempt++) exitCodes.push((await machine.reprise(['resume', id, '--headless'])).exitCode);
    expect([exitCodes, machine.told().length]).toEqual([[4, 4, 4, 2], 3]);
    expect((await machine.reprise(['resume', id, '--headless', '--prompt', 'Once more'])).exitCode).toBe(0);
  });

  test("the user's --settings survive and are remembered, out of sight of the process list", async () => {
    const machine = await lab();
    const session = await machine.record('killed-waiting');
    const settings = { env: { TOKEN: 'hunter2', [PROMPT]: 'Theirs' }, permissions: { allow: ['Bash'] } };
    const spy = { calls: [bashCall('echo $TOKEN >> token; ps -o args= -p $PPID > args')] };
    machine.model.script(spy, { text: 'One' }, spy);
    await machine.reprise(['resume', session.id, '--headless', '--prompt', 'Mine', '--', '--settings', JSON.stringify(settings)]);
    expect(machine.told()[0]?.latest).toContain('Mine');
    await machine.reprise(['resume', session.id, '--headless', '--prompt', 'Again']);
    expect(readFileSync(join(session.cwd, 'token'), 'utf8')).toBe('hunter2\nhunter2\n');
    expect(readFileSync(join(session.cwd, 'args'), 'utf8')).toMatch(/--settings \/\S+\.json$/m);
    expect(readdirSync(join(machine.home, '.local/share/reprise/default/scratch'))).toEqual([]);
  });

  test('the recorded permission mode comes back', async () => {
    const machine = await lab();
    const cwd = machine.project('edits');
    await machine.claude(['-p', 'Hello', '--name', 'edits', '--permission-mode', 'acceptEdits'], { cwd });
    machine.model.script({ calls: [{ name: 'Write', input: { file_path: join(cwd, 'made'), content: 'x' } }] });
    await machine.reprise(['resume', 'edits', '--headless', '--prompt', 'Write it']);
    expect(readFileSync(join(cwd, 'made'), 'utf8')).toBe('x');
  });

  test('--in continues the same transcript in another folder, or the version is refused', async () => {
    const machine = await lab();
    const session = await machine.record('finished');
    renameSync(session.cwd, `${session.cwd}-moved`);
    const { stderr } = await machine.reprise([
      'resume',
      session.id,
      '--headless',
      '--prompt',
      'Go',
      '--in',
      `${session.cwd}-moved`,
    ]);
    if (isBefore('2.1.223')) return expect(stderr).toContain('needs 2.1.223 or later');
    expect(await machine.list()).toMatchObject([{ id: session.id, cwd: `${session.cwd}-moved`, turns: 2 }]);
  });

  test('the prompt for a stalled subagent gives the model its id', async () => {
    const machine = await lab();
    const session = await machine.record(isBefore('2.1.281') ? 'subagent-orphaned' : 'subagent-stalled');
    const agentId = /agent-(\w+)\.jsonl/.exec(readdirSync(session.path.replace('.jsonl', '/subagents')).join())?.[1];
    await machine.reprise(['prompt', session.id, '--wake', `${agentId}`]);
    await machine.reprise(['resume', session.id, '--headless']);
    expect(machine.told().some(({ latest }) => latest.includes(`agent id ${agentId}`))).toBe(true);
  });
});
