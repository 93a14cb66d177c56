import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { contextFor } from '../../src/catalog/context.ts';
import { locksFolder, sessionLockName, tryLock } from '../../src/vault/lock.ts';
import { assessed, hostOf } from '../support/catalog.ts';
import { store } from '../support/store.ts';

function inAnotherProcess(vault, body) {
  const module = JSON.stringify(new URL('../../src/vault/lock.ts', import.meta.url));
  const script = `import fs from 'node:fs'; import * as lock from ${module}; const vault = ${JSON.stringify(vault)}; ${body}`;
  return execa(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], { reject: false, extendEnv: false });
}

test('processes that contend for a lock take turns', async () => {
  const home = store();
  const { vault } = contextFor(hostOf(home));
  const counter = JSON.stringify(home.write('counter', '0'));
  const work = `for (let n = 0; n < 40; n++) lock.withLock(vault, 'counter', () => fs.writeFileSync(${counter}, String(+fs.readFileSync(${counter}) + 1)));`;
  await Promise.all([1, 2, 3].map(() => inAnotherProcess(vault, work)));
  expect(readFileSync(join(home.home, 'counter'), 'utf8')).toBe('120');
});

test('a lock lasts as long as its process, stopped or not, and makes its session running', async () => {
  const home = store().session();
  const { vault } = contextFor(hostOf(home));
  const name = sessionLockName(home.last.id);
  const holder = inAnotherProcess(vault, `lock.tryLock(vault, '${name}'); process.stdin.resume();`);
  await expect.poll(async () => (await assessed(home)).state).toBe('running');
  holder.kill('SIGSTOP');
  const refused = tryLock(vault, name, 0);
  holder.kill('SIGKILL');
  await holder;
  expect(refused).toEqual({ heldBy: holder.pid });
  tryLock(vault, name).release();
  expect(readdirSync(locksFolder(vault))).toEqual([]);
});
