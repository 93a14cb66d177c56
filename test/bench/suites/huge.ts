import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { checkHas, checkOnly } from '../answers.ts';
import { Machine } from '../machine.ts';
import { count, type Group, MEMORY, type Options, type Row, TIME } from '../measure.ts';
import { cachedStore } from '../store/cache.ts';
import { GUEST, type GuestShape } from '../store/guest.ts';
import { read } from './feel.ts';

const LINE = 105e6;

const WORK: Record<string, Row['run']> = {
  '`list`, no index yet': async (machine) => {
    machine.cold();
    const { stdout, ...sample } = await machine.weigh('list', 'is:named');
    checkHas(GUEST.name, stdout);
    return sample;
  },
  '`list WORD`': async (machine) => {
    await machine.warm();
    const { stdout, ...sample } = await machine.weigh('list', GUEST.word);
    checkOnly(machine.guest.id, stdout);
    return sample;
  },
  'the reader': read,
  '`export`': async (machine) => {
    await machine.warm();
    const { ms, memory, outputFile } = await machine.weigh('export', machine.guest.id);
    for (const expected of [GUEST.word, GUEST.end]) execFileSync('grep', ['-qF', expected, outputFile]);
    return { ms, memory };
  },
  '`purge`': async (machine) => {
    await machine.warm();
    const { ms, memory } = await machine.weigh('purge', machine.guest.id, '--yes');
    assert.ok(!existsSync(machine.guest.path), 'The transcript is still there.');
    await machine.reprise('undo');
    return { ms, memory };
  },
};

/** One outsized session among a hundred ordinary ones. It is written for the run, and deleted after it. */
export function huge({ seed, giant = 5e9 }: Options): Group[] {
  const guests: Record<string, GuestShape> = {
    [`a ${count(giant / 1e6)} MB transcript`]: { bytes: giant },
    'a 105 MB tool result': {
      bytes: 100_000,
      middle: (transcript, { corpus }) => transcript.call('Bash').result(corpus.text('code', LINE), { details: {} }),
    },
    'a 105 MB prompt': { bytes: 100_000, middle: (transcript, { corpus }) => transcript.user(corpus.text('prose', LINE)) },
  };
  const rows = Object.entries(WORK).map(([work, run]) => ({
    work,
    run,
    figures: [TIME, { ...MEMORY, atMost: 400 }],
    mostRuns: 3,
  }));
  return Object.entries(guests).map(([store, guest]) => ({
    store,
    open: () => new Machine(cachedStore({ count: 100, seed, sizes: 'typical' }), guest),
    rows,
  }));
}
