import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pidOutsideContainer, processesByStart, processStart } from '../../src/claude/liveness.ts';

test('an ended process has no start time', () => {
  expect(processStart(spawnSync('/bin/sh', ['-c', ':']).pid)).toBeUndefined();
});

test.runIf(existsSync('/bin/ps'))('without /proc, the start time is in the form that ps prints', () => {
  expect(processStart(process.pid, 'darwin')).toMatch(/^\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}$/);
});

test.runIf(process.platform === 'linux')('a process is found by its start time and its innermost id', () => {
  const [start, starts] = [processStart(process.pid), processesByStart()];
  expect(pidOutsideContainer(process.pid, start, starts)).toBe(process.pid);
  expect(pidOutsideContainer(1, start, starts)).toBeUndefined();
});
