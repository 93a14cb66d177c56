import { expect, test } from 'vitest';
import { gateStatus } from '../../src/claude/gate.ts';
import type { Layer, Scope } from '../../src/claude/settings.ts';
import type { PendingCall } from '../../src/session/facts.ts';

const call = { tool: 'Bash', gate: './gate' } as PendingCall;

function layer(scope: Scope, matcher: string, command = './gate', rest = {}): Layer {
  return { scope, path: scope, values: { hooks: { PreToolUse: [{ matcher, hooks: [{ command }] }] }, ...rest } };
}

test.each([
  ['in a list of names', [layer('project', 'Edit|Bash')], 'configured'],
  ['behind a pattern', [layer('user', '^Ba.*')], 'configured'],
  ['on a tool with a shorter name', [layer('project', 'Bas')], 'gone'],
  ['behind a broken pattern', [layer('project', '(')], 'gone'],
  ['replaced by another hook', [layer('project', '*', './logger')], 'gone'],
  ['switched off', [layer('project', '*', './gate', { disableAllHooks: true })], 'gone'],
  ['shut out by policy', [layer('managed', 'Edit', './audit', { allowManagedHooksOnly: true }), layer('user', '*')], 'gone'],
  ['beside a managed hook', [layer('managed', '', './audit'), layer('user', '*')], 'managed'],
])('a gate %s', (_, layers, status) => {
  expect(gateStatus(call, layers)).toBe(status);
});
