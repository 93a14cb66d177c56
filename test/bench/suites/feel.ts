import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { keyBytes } from '../../support/keys.ts';
import { holdDown, typePhrase } from '../keys.ts';
import type { TimedPty } from '../launch.ts';
import { Machine } from '../machine.ts';
import { count, type Figure, type Group, MEMORY, type Options, type Row, TIME } from '../measure.ts';
import { bytesRead, cpuMs, peakMemory, settled } from '../probe.ts';
import { cachedStore } from '../store/cache.ts';
import { NEWEST } from '../store/generate.ts';
import { GUEST } from '../store/guest.ts';

const PHRASES = ['webhook', 'retry cache', 'migration', 'socket test', 'invocie'];
const TYPING_MS = 70;
/** Long enough to take in two of the browser's periodic comparisons with the disk, which are most of its idle cost. */
const IDLE_MS = 125_000;
const ECHO: Figure[] = [
  { ...TIME, label: 'median', atMost: 16.7 },
  { ...TIME, label: '95th percentile', percentile: 95, atMost: 33.3 },
];

const BROWSING: Row[] = [
  {
    work: 'launch to the echo of a first key',
    figures: [TIME],
    run: (machine) => machine.browse(async (app) => ({ ms: await firstEcho(app) })),
  },
  {
    work: 'key echo, idle',
    figures: ECHO,
    mostRuns: 3,
    run: (machine) => atRest(machine, (app) => type(app, PHRASES.slice(0, 2), () => settled(app.pid))),
  },
  {
    work: 'key echo, during search',
    figures: ECHO,
    mostRuns: 3,
    run: (machine) => atRest(machine, (app) => type(app, PHRASES, () => sleep(TYPING_MS))),
  },
  { work: 'key echo, during first indexing', figures: ECHO, mostRuns: 3, run: typeWhileIndexing },
  {
    work: 'holding ↓ at 30 keys a second',
    figures: [
      { key: 'gaps', unit: 'ms', label: 'from frame to frame' },
      { key: 'gaps', unit: 'ms', label: 'the same, 95th percentile', percentile: 95 },
      { key: 'lag', unit: 'ms', label: 'from the last key to the finished preview' },
    ],
    mostRuns: 3,
    run: (machine) => atRest(machine, holdDown),
  },
  {
    work: 'an open, idle browser',
    figures: [{ key: 'load', unit: '%', label: 'share of a core', atMost: 1 }],
    mostRuns: 1,
    run: (machine) =>
      atRest(machine, async ({ pid }) => {
        const before = cpuMs(pid);
        await sleep(IDLE_MS);
        return { load: ((cpuMs(pid) - before) / IDLE_MS) * 100 };
      }),
  },
];

/** What a person at the keyboard notices. */
export function feel({ sizes = [10_000], seed, giant = 500e6 }: Options): Group[] {
  const transcript = `a ${count(giant / 1e6)} MB transcript`;
  const withGiant: Row[] = [
    {
      work: `the reader opens ${transcript} at its end`,
      figures: [TIME, { key: 'read', unit: 'MB', label: 'read by then', atMost: giant / 2e6 }, { ...MEMORY, atMost: 400 }],
      mostRuns: 3,
      run: read,
    },
    {
      work: `${transcript} grows by 10 KB`,
      figures: [
        { ...TIME, label: 'until its row follows' },
        { key: 'cpu', unit: 'ms', label: 'processor time' },
        // The preview reads the end of the conversation again.
        { key: 'read', unit: 'KB', label: 'read', atMost: 1000 },
      ],
      mostRuns: 3,
      run: (machine) => atRest(machine, (app) => grow(machine, app)),
    },
  ];
  return sizes.flatMap((size) => {
    const store = () => cachedStore({ count: size, seed, sizes: 'typical' });
    return [
      { store: count(size), open: () => new Machine(store()), rows: BROWSING },
      { store: count(size), open: () => new Machine(store(), { bytes: giant }), rows: withGiant },
    ];
  });
}

/** Finds the guest session and opens the reader on it. */
export function read(machine: Machine) {
  return atRest(machine, async (app) => {
    app.write(GUEST.name);
    await app.toShow(/\b1 match/);
    await settled(app.pid);
    const [header, before] = [app.lines()[0], bytesRead(app.pid)];
    // The preview shows the last reply too, but under the list's header.
    const isOpen = () => app.lines()[0] !== header && app.screen().includes(GUEST.end);
    const ms = await app.timeKey(keyBytes('ctrl+o'), isOpen, 'the reader to show the last reply');
    const read = (bytesRead(app.pid) - before) / 1e6;
    await settled(app.pid);
    return { ms, read, memory: peakMemory(app.pid) };
  });
}

function atRest<T>(machine: Machine, use: (app: TimedPty) => Promise<T>) {
  return machine.browse(async (app) => {
    await app.timeTo(NEWEST);
    await settled(app.pid);
    return use(app);
  });
}

/** Presses a key at the first rows, waits for its echo and takes it back. */
async function firstEcho(app: TimedPty) {
  await app.timeTo(NEWEST);
  app.write('q');
  const ms = await app.timeTo(() => app.beforeCursor().endsWith(' q'), 'the query to show "q"');
  await app.timeKey(keyBytes('backspace'), () => !app.beforeCursor().endsWith('q'), 'the query to be cleared');
  return ms;
}

async function type(app: TimedPty, phrases: string[], pause: () => Promise<unknown>) {
  const ms: number[] = [];
  for (const phrase of phrases) ms.push(...(await typePhrase(app, phrase, pause)));
  return { ms };
}

/** Counts only the keys that were pressed while some of the store was still unread. */
function typeWhileIndexing(machine: Machine) {
  machine.cold();
  return machine.terminal([], async (app) => {
    await firstEcho(app);
    const wasIndexing: boolean[] = [];
    const { ms } = await type(app, PHRASES, async () => {
      await sleep(TYPING_MS);
      wasIndexing.push(bytesRead(app.pid) < machine.store.bytes * 0.95);
    });
    assert.ok(wasIndexing[0], 'Indexing was over before the first key.');
    return { ms: ms.filter((_, index) => wasIndexing[index]) };
  });
}

async function grow({ guest }: Machine, app: TimedPty) {
  const name = `grown-${Date.now().toString(36)}`;
  const turn = guest.transcript.at(Date.now()).prompt('Once more').call('Bash', { command: 'make' }).result('ok\n'.repeat(800));
  const text = turn.reply(GUEST.end).name(name).exit().flush();
  const before = { cpu: cpuMs(app.pid), read: bytesRead(app.pid) };
  const shown = app.timeKey('', name);
  appendFileSync(guest.path, text);
  const ms = await shown;
  await settled(app.pid);
  return { ms, cpu: cpuMs(app.pid) - before.cpu, read: (bytesRead(app.pid) - before.read) / 1000 };
}
