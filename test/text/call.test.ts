import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callHeadline, callLines } from '../../src/text/call.ts';
import { paint } from '../../src/text/span.ts';

function shown(tool: string, input: unknown) {
  return callLines({ tool, input }).map((line) => paint(line, 'none'));
}

test('a command shows every line and every other field', () => {
  expect(shown('Bash', { command: 'ls\nrm\u202e x', dangerouslyDisableSandbox: true })).toEqual([
    '$ ls',
    '> rm\\u{202e} x',
    'dangerouslyDisableSandbox: true',
  ]);
});

test('an edit is a diff', () => {
  const input = { file_path: '/a.ts', old_string: 'one\ntwo\none', new_string: 'one\n2\none', replace_all: true };
  expect(shown('Edit', input)).toEqual(['/a.ts', '  one', '- two', '+ 2', '  one', 'replace_all: true']);
});

test('a question lists its options', () => {
  const questions = [{ question: 'Which?', multiSelect: true, options: [{ label: 'Lint', description: 'Quick' }] }];
  expect(shown('AskUserQuestion', { questions })).toEqual(['Which? (one or more)', '  • Lint  Quick']);
});

test('no input of any shape puts a control or direction character on the screen', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '\r', '\x1b', '\x9b', '\u202e', '\u200b') });
  const key = fc.oneof(text, fc.constantFrom('command', 'file_path', 'content', 'old_string', 'new_string', 'plan', 'questions'));
  const input = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.oneof(text, fc.array(fc.record({ question: text })))));
  const tool = fc.constantFrom('Bash', 'Edit', 'Write', 'ExitPlanMode', 'AskUserQuestion', 'mcp__\x1b');
  fc.assert(
    fc.property(tool, input, (tool, input) => {
      expect([...shown(tool, input), callHeadline({ tool, input })].join('')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    }),
    { seed: 1, numRuns: 300 },
  );
});
