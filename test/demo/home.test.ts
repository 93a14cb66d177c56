import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/run.ts';
import { store } from '../support/store.ts';
import { terminal } from '../support/terminal.ts';

test('a session is as old as asked, however many rows it has', () => {
  const session = store().add({ age: '3d' }, (t) => t.wait(60_000).prompt('More').reply('Done.'));
  const newest = Date.parse(String(session.rows().findLast((row) => row.uuid)?.timestamp));
  expect(Math.round(statSync(session.path).mtimeMs)).toBe(newest);
  expect(Math.round((Date.now() - newest) / 3_600_000)).toBe(72);
});

test('appended rows carry on the chain and can answer an earlier call', () => {
  const session = store().add({ state: 'deferred', callId: 'toolu_1' });
  const rows = session.append((t) => t.result('ok').reply('Done.')).rows();
  const [call, reply] = rows.filter((row) => row.type === 'assistant');
  const result = rows.findLast((row) => row.type === 'user');
  expect(result).toMatchObject({
    parentUuid: call?.uuid,
    entrypoint: 'sdk-cli',
    message: { content: [{ tool_use_id: 'toolu_1' }] },
  });
  expect(reply).toMatchObject({ parentUuid: result?.uuid, sessionId: session.id, cwd: session.cwd });
});

test('a rewind leaves a dead branch', () => {
  const session = store().add({}, (t) => t.prompt('Wrong').reply('No.').rewind(2).prompt('Right'));
  const [, wrong, right] = session.rows().filter((row) => row.type === 'user');
  expect(right?.parentUuid).toBe(wrong?.parentUuid);
});

test('a live session has a real process, whose record outlasts it', async () => {
  const home = store();
  const session = home.add().waiting();
  const record = join(home.claudeDir, `sessions/${session.pid}.json`);
  expect(JSON.parse(readFileSync(record, 'utf8'))).toMatchObject({
    sessionId: session.id,
    procStart: expect.stringMatching(/\d/),
  });
  expect(process.kill(Number(session.pid), 0)).toBe(true);
  await session.kill();
  expect(() => process.kill(Number(session.pid), 0)).toThrow('ESRCH');
  expect(existsSync(record)).toBe(true);
});

test('the only claude within reach is the stand-in', async () => {
  const home = store();
  const { stdout } = await run(home, ['sh', '-c', 'command -v claude; rm "$PATH/claude"; hash -r; command -v claude']);
  expect(stdout).toBe(join(home.bin, 'claude'));
});

test('a terminal takes keys, and a failed wait prints its screen', async () => {
  const app = terminal(store(), ['sh', '-c', 'echo ready; read word; echo "got $word"; exit 3']);
  await app.toShow('ready');
  await app.type('abc');
  await app.press('ctrl+u', 'x', 'enter');
  await expect(app.toShow('never')).rejects.toThrow(/ended with code 3[\s\S]*got x/);
});

test('a terminal gives wide characters two cells', async () => {
  const app = terminal(store(), ['printf', '語🙂x']);
  await app.exited();
  expect(app.cursor.x).toBe(5);
});
