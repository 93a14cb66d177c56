import fc from 'fast-check';
import { Lexer, marked } from 'marked';
import { expect, test } from 'vitest';
import type { Message } from '../../src/session/message.ts';
import { MarkdownExport } from '../../src/text/export.ts';

const PARTS = [
  '```',
  '````',
  '~~~',
  '`',
  '\n',
  '\n',
  '\n\n',
  '\r',
  '  ',
  '    ',
  '- ',
  '1. ',
  '> ',
  '<!--',
  '<pre>',
  'js',
  '\x1b[0m',
  '# ',
];
const awkward = fc.array(fc.constantFrom(...PARTS), { maxLength: 14 }).map((parts) => parts.join(''));

function exported(...messages: Message[]) {
  const writer = new MarkdownExport();
  return messages.map((message) => writer.message(message, 1)).join('');
}

test("whatever was said before it, a tool's output stays inside its fence", () => {
  const property = fc.property(awkward, awkward, (reply, output) => {
    const markdown = exported(
      { kind: 'reply', at: null, text: reply },
      { kind: 'result', at: null, id: '', isError: false, text: `START${output}END` },
      { kind: 'prompt', at: null, text: 'next' },
    );
    const tokens = Lexer.lex(markdown);
    expect(tokens.filter(({ raw }) => /START|END/.test(raw))).toMatchObject([
      { type: 'code', text: expect.stringMatching(/^START.*END$/s) },
    ]);
    expect(tokens).toContainEqual(expect.objectContaining({ type: 'heading', text: 'Turn 1' }));
  });
  fc.assert(property, { seed: 11, numRuns: 3000 });
});

test('HTML is text, and code is left alone', () => {
  const text = 'Use <script>x</script> or `<b>`:\n\n1. So\n   ```html\n   <i>\n   ```';
  const html = marked(exported({ kind: 'reply', at: null, text }, { kind: 'call', at: null, id: '', tool: '<u>*x*', input: {} }));
  expect(html).not.toMatch(/<(script|b|i|u|em)>|&amp;/);
  expect(html).toContain('<ol>');
});
