import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { REPRISE, reprise, run } from '../support/run.ts';
import { store } from '../support/store.ts';
import { unprivileged } from '../support/unprivileged.ts';

const inShell = (home, script) => run(home, ['bash', '-c', script, process.execPath, REPRISE]);
const found = async (home) => (await reprise(home, 'list', 'needle', '--json')).json.length;

function crowded(sessions) {
  const home = store();
  for (let index = 0; index < sessions; index++) home.add({ project: `p${index % 40}`, reply: `needle ${index}` });
  return home;
}

test('a closed pipe is no error', async () => {
  const result = await inShell(crowded(300), 'set -o pipefail; "$0" "$1" list --json | head -c 1');
  expect(result).toEqual({ exitCode: 0, stdout: '[', stderr: '' });
});

test.runIf(existsSync('/dev/full'))('output to a full disk is an error, with no stack trace', async () => {
  const result = await inShell(crowded(1), '"$0" "$1" list >/dev/full');
  expect(result).toMatchObject({ exitCode: 4, stderr: expect.stringContaining('The disk is full') });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('few file descriptors are enough', async () => {
  expect((await inShell(crowded(200), 'ulimit -n 28; "$0" "$1" list needle --json')).json).toHaveLength(200);
});

test('a cache that cannot take a whole file changes no answer, then or later', async () => {
  const home = crowded(100);
  expect((await inShell(home, 'trap "" XFSZ; ulimit -f 1; "$0" "$1" list needle --json')).json).toHaveLength(100);
  expect(await found(home)).toBe(100);
});

test('several processes can index at once', async () => {
  const home = crowded(300);
  expect(await Promise.all([found(home), found(home), found(home)])).toEqual([300, 300, 300]);
  expect(await found(home)).toBe(300);
});

test('being killed at any write to the index changes no later answer, and leaves no litter', async () => {
  const home = crowded(5);
  await found(home);
  const killer = home.write(
    'killer.cjs',
    `const fs = require('fs'); let left = Number(process.env.STEP);
     for (const name of ['writeFileSync', 'renameSync', 'rmSync']) {
       const real = fs[name];
       fs[name] = (...args) => (left-- === 0 && process.kill(process.pid, 'SIGKILL'), real(...args));
     }`,
  );
  for (let step = 0, finished = false; !finished; step++) {
    writeFileSync(
      home.sessions[step % 5].path,
      store()
        .session({ reply: `needle ${step}` })
        .last.text(),
    );
    finished =
      (await run(home, [process.execPath, '-r', killer, REPRISE, 'list'], { env: { STEP: String(step) } })).exitCode === 0;
    expect([await found(home), finished && step < 4]).toEqual([5, false]);
    expect(readdirSync(join(home.home, '.cache/reprise/default')).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  }
});

test('damaged compiled code is not run', async () => {
  const home = crowded(1);
  await found(home);
  const code = join(home.home, '.cache/reprise/code');
  const files = readdirSync(code, { recursive: true }).filter((name) => name.endsWith('.cjs'));
  for (const name of files) writeFileSync(join(code, name), 'damage', { flag: 'r+' });
  expect([files.length > 0, await found(home)]).toEqual([true, 1]);
});

test('compiled code is kept from run to run, and made whole again after other V8 flags', async () => {
  const home = crowded(1);
  // Enough to start a worker, which loads code in the middle of a listing.
  for (let index = 0; index < 4; index++) home.add({ before: (t) => t.prompt('go').call('Bash', {}).result('x'.repeat(2e7)) });
  const code = join(home.home, '.cache/reprise/code', `node-${Number.parseInt(process.versions.node, 10)}`);
  const stored = (key) => Object.fromEntries(readdirSync(code).map((name) => [name, statSync(join(code, name))[key]]));
  await found(home);
  const [times, sizes] = [stored('mtimeMs'), stored('size')];
  await found(home);
  await reprise(home, 'show', home.last.id);
  expect(stored('mtimeMs')).toMatchObject(times);

  await run(home, [process.execPath, '--expose-gc', REPRISE, '--version']);
  expect(stored('mtimeMs')['main.cjs']).not.toBe(times['main.cjs']);
  expect(stored('size')['main.cjs'] / sizes['main.cjs']).toBeCloseTo(1, 1);
});

test('a pipe in place of the index is not waited on', async () => {
  const home = crowded(1);
  await found(home);
  execFileSync('mkfifo', [join(home.home, '.cache/reprise/default/all')]);
  expect(await found(home)).toBe(1);
});

test('--jitless is respected, which Node 24 would not survive otherwise', async () => {
  const home = crowded(300);
  const { exitCode, json } = await reprise(home, 'list', 'needle', '--json', { env: { NODE_OPTIONS: '--jitless' } });
  expect([exitCode, json.length]).toEqual([0, 300]);
});

test('a file or folder that cannot be read costs only itself, and doctor names it', async () => {
  const home = crowded(3);
  const [readable, file, inFolder] = home.sessions;
  chmodSync(file.path, 0);
  chmodSync(dirname(inFolder.path), 0);
  mkdirSync(join(dirname(readable.path), 'folder.jsonl'));
  symlinkSync('loop.jsonl', join(dirname(readable.path), 'loop.jsonl'));
  const { json, stderr } = await run(home, [...unprivileged(home), 'list', '--json']);
  const { problems } = (await run(home, [...unprivileged(home), 'doctor', '--json'])).json;
  chmodSync(dirname(inFolder.path), 0o700);
  expect(Object.fromEntries(json.map(({ id, flags }) => [id, flags]))).toEqual({ [readable.id]: [], [file.id]: ['unreadable'] });
  expect(stderr).toContain('Some sessions may be missing');
  expect(problems.map(({ path }) => path).sort()).toEqual(
    [file.path, dirname(inFolder.path), join(dirname(readable.path), 'loop.jsonl')].sort(),
  );
});

test('a working folder that has been removed does not stop reprise', async () => {
  expect((await inShell(crowded(1), 'mkdir gone; cd gone; rm -r ../gone; "$0" "$1" list --json')).json).toHaveLength(1);
});
