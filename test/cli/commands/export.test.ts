import { expect, test } from 'vitest';
import { REPRISE, reprise, run } from '../../support/run.ts';
import { store } from '../../support/store.ts';

function rewound() {
  const home = store();
  home.add({ state: 'empty' }, (t) => {
    t.name('work').prompt('one').call('Bash', { command: 'ls' }, 'c1').result('a.txt').reply('**1**');
    t.prompt('dead').reply('end').rewind(2).prompt('two \x1b]52;c;aGk=\x07\u202e\ud83d').reply('2');
  });
  return home;
}

test('Markdown holds the live branch, turn by turn, and nothing that a terminal would act on', async () => {
  const { stdout } = await reprise(rewound(), 'export', 'work');
  expect(
    stdout
      .replace(/ · .* UTC/g, '')
      .replace(/^- .*\n/gm, '')
      .split(/\n+/)
      .join('|'),
  ).toBe(
    '# work|## Turn 1|### You|one|### Claude|**Bash**|```sh|ls|```|Result:|```|a.txt|```|**1**|## Turn 2|### You|two |### Claude|2',
  );
});

test('JSON holds the session and its messages', async () => {
  const home = rewound();
  const { stdout } = await reprise(home, 'export', 'work', '--format', 'json');
  expect(JSON.parse(stdout)).toMatchObject({
    id: home.last.id,
    turns: 2,
    messages: [
      { turn: 1, kind: 'prompt', text: 'one', at: expect.stringMatching(/Z$/) },
      { turn: 1, kind: 'call', id: 'c1', tool: 'Bash', input: { command: 'ls' } },
      { turn: 1, kind: 'result', id: 'c1', text: 'a.txt', isError: false },
      { turn: 1, kind: 'reply', text: '**1**' },
      { turn: 2, kind: 'prompt', text: 'two \x1b]52;c;aGk=\x07\u202e\ufffd' },
      { turn: 2, kind: 'reply', text: '2' },
    ],
  });
  expect(stdout).not.toContain('\u202e');
});

test('an empty session is valid JSON, and an unknown format is bad usage', async () => {
  const home = store().session({ state: 'empty', name: 'blank' });
  expect((await reprise(home, 'export', 'blank', '--json')).json.messages).toEqual([]);
  expect((await reprise(home, 'export', 'blank', '--format', 'pdf')).exitCode).toBe(2);
});

test('a closed pipe ends it quietly', async () => {
  const home = store();
  home.add({ name: 'long' }, (t) => {
    for (let turn = 0; turn < 40; turn++) t.prompt('go').reply('word '.repeat(20_000));
  });
  const { stdout, stderr } = await run(home, ['sh', '-c', '{ node "$0" export long; echo "exit $?" >&2; } | head -n 1', REPRISE]);
  expect([stdout, stderr]).toEqual(['# long', 'exit 0']);
});
