import assert from 'node:assert/strict';
import type { Machine } from './machine.ts';

/** Checks that `list --json` printed every session once, each in the state that it was generated in. */
export function checkList({ store, running }: Machine, stdout: string) {
  const listed: { id: string; state: string }[] = JSON.parse(stdout);
  const states = new Map(listed.map(({ id, state }) => [id, state]));
  const expected = store.sessions.filter(({ state }) => state !== 'empty');
  assert.equal(listed.length, expected.length, `It listed ${listed.length} of ${expected.length} sessions.`);
  for (const { id, state } of expected) {
    const right = id === running.id ? 'running' : state.replace('mid-tool', 'interrupted');
    assert.equal(states.get(id), right, `It listed ${id} as ${states.get(id)}, not ${right}.`);
  }
}

/** Checks that `list` printed this session and no other. */
export function checkOnly(id: string, stdout: string) {
  const lines = stdout.split('\n').filter(Boolean);
  assert.ok(lines.length === 1 && lines[0]?.startsWith(id), `It printed ${lines.length} lines, not the one of ${id}.`);
}

export function checkHas(expected: string, output: string) {
  assert.ok(output.includes(expected), `Its output lacks "${expected}".`);
}
