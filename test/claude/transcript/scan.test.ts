import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noteLasting } from '../../../src/claude/transcript/lasting.ts';
import { withTranscript } from '../../../src/claude/transcript/open.ts';
import { scanTranscript } from '../../../src/claude/transcript/scan.ts';
import { advance } from '../../../src/claude/transcript/tail.ts';
import { Transcript } from '../../../src/demo/transcript.ts';
import { perform, steps } from '../../support/arbitrary-rows.ts';
import { store } from '../../support/store.ts';

function recorder() {
  const text = [];
  return {
    text,
    source: { id: 'id', slug: '-src-alpha', text: { said: (said) => text.push(said), edited: (path) => text.push(path) } },
  };
}

function scan(home, content, withText = true) {
  const { text, source } = recorder();
  if (!withText) source.text = undefined;
  const path = home.write('scanned.jsonl', content);
  return { ...withTranscript(path, (fd, { size }) => scanTranscript(fd, size, source)), text };
}

/** No triage and no second pass: every line is parsed, and every row goes through both folds. */
function scanPlainly(lines) {
  const { text, source } = recorder();
  const facts = { tail: { ending: 'idle' }, turns: 0 };
  let offset = 0;
  for (const line of lines) {
    noteLasting(facts, JSON.parse(line), source);
    facts.tail = advance(facts.tail, JSON.parse(line), offset);
    offset += Buffer.byteLength(line) + 1;
  }
  return { facts: { ...facts, hasConversation: undefined }, text };
}

function reorder(value, pick) {
  if (Array.isArray(value)) return value.map((item) => reorder(item, pick));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, reorder(item, pick)]);
  const turn = pick() % Math.max(1, entries.length);
  return Object.fromEntries([...entries.slice(turn), ...entries.slice(0, turn)]);
}

const SPELLINGS = [
  (row) => JSON.stringify(row),
  (row, pick) => JSON.stringify(reorder(row, pick)),
  (row, pick) => JSON.stringify({ ...row, message: reorder(row.message, pick) }),
  (row) => JSON.stringify(row, null, 1).replaceAll('\n', ''),
  (row) => `${JSON.stringify(row)}\r`,
];

test('the scanner agrees with parsing every line, whatever the key order and spacing', () => {
  const home = store();
  fc.assert(
    fc.property(steps, fc.infiniteStream(fc.nat(60)), fc.boolean(), (run, numbers, canonical) => {
      const pick = () => numbers.next().value;
      const { rows } = perform(new Transcript({ cwd: '/src/app' }), run);
      const lines = rows.map((row) => SPELLINGS[canonical ? 0 : pick() % SPELLINGS.length](row, pick));
      const content = lines.map((line) => `${line}\n`).join('');
      const { facts, text } = scan(home, content);
      expect(scan(home, content, false).facts).toEqual(facts);
      expect({ facts: { ...facts, hasConversation: undefined }, text }).toEqual(scanPlainly(lines));
    }),
    { seed: 1, numRuns: 600 },
  );
});

test('no damage stops the scan or hides the rows after it', () => {
  const home = store();
  const wounds = fc.array(fc.tuple(fc.nat(), fc.nat(40), fc.uint8Array({ maxLength: 8 })), { maxLength: 6 });
  fc.assert(
    fc.property(steps, wounds, (run, cuts) => {
      let bytes = Buffer.from(perform(new Transcript(), run).toString());
      for (const [at, length, junk] of cuts) {
        const start = at % (bytes.length + 1);
        bytes = Buffer.concat([bytes.subarray(0, start), junk, bytes.subarray(start + length)]);
      }
      const ending = new Transcript({ at: '2099-01-01' }).prompt('last words').apiError('API Error: 529').name('survivor');
      const { facts, text } = scan(home, Buffer.concat([bytes, Buffer.from(`\n${ending}`)]));
      expect(facts).toMatchObject({ name: 'survivor', tail: { ending: 'failed', error: 'API Error: 529' } });
      expect(text.at(-1)).toBe('last words');
    }),
    { seed: 2, numRuns: 300 },
  );
});

test('a row of any shape is survived', () => {
  const home = store();
  const keys = fc.constantFrom(
    ...'message content text attachment usage timestamp cwd origin worktreeSession customTitle summary leafUuid'.split(' '),
  );
  const types = fc.constantFrom(
    ...'user assistant attachment system summary custom-title worktree-state pr-link constructor'.split(' '),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 0 }), fc.array(tie('value')), fc.dictionary(keys, tie('value'))),
  }));
  fc.assert(
    fc.property(fc.array(fc.tuple(types, fc.dictionary(keys, value))), (rows) => {
      const content = rows.map(([type, fields]) => `${JSON.stringify({ type, ...fields })}\n`).join('');
      const { facts, offset } = scan(home, content);
      expect([offset, facts.damagedRows]).toEqual([Buffer.byteLength(content), undefined]);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('a byte order mark, CRLF, blank lines and no final newline read like a clean file', () => {
  const home = store();
  const clean = new Transcript().name('tidy').prompt('Hello').call('Bash', {}).result('ok').reply('Hi').toString();
  const saved = `\ufeff${clean.trimEnd().replaceAll('\n', '\r\n\r\n')}`;
  expect(scan(home, saved).facts).toEqual(scan(home, clean).facts);
});

test('a first prompt that was written after its reply does not make the session interrupted', () => {
  const transcript = new Transcript({ step: 5 }).prompt('hello').reply('Hi');
  const late = transcript.rows.reverse().map((row) => `${JSON.stringify(row)}\n`);
  expect(scan(store(), late.join('')).facts).toMatchObject({ turns: 1, tail: { ending: 'idle' } });
});

test.each([
  ['unclosed tags', '<system-reminder>'.repeat(200_000)],
  ['closed tags', '<ide_selection></ide_selection>'.repeat(100_000)],
  ['spaces', `a${' '.repeat(3_000_000)}b`],
  ['brackets', `[Request interrupted by user${'['.repeat(3_000_000)}`],
])('a prompt of endless %s is read to its end', (_, text) => {
  expect(scan(store(), new Transcript().prompt(text).reply('Read.').toString()).text.at(-1)).toBe('Read.');
});
