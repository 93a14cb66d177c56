import type { Machine } from './machine.ts';

export interface Options {
  /** Session counts, in place of the suite's own. */
  sizes: number[] | undefined;
  seed: number;
  runs: number;
  /** Bytes of the one very large transcript, in place of the suite's own. */
  giant: number | undefined;
}

/** What one run saw, by figure: one value, or one for each key that was pressed. */
export type Sample = Record<string, unknown>;

export interface Figure {
  key: string;
  unit: 'ms' | 'MB' | 'KB' | '%';
  label?: string;
  percentile?: number;
  /** The target: a ratio in a row with a peer, and otherwise in the figure's unit. */
  atMost?: number;
}

export interface Row {
  work: string;
  figures: Figure[];
  /** Throws if the answer is wrong. */
  run(machine: Machine): Promise<Sample>;
  peer?: { name: string; run(machine: Machine): Promise<Sample> };
  /** For slow rows: at most this many runs, and none to warm up. */
  mostRuns?: number;
}

/** Rows that share a store, which is opened only if one of them is wanted. */
export interface Group {
  store: string;
  open(): Machine;
  /** Where the peers run, if not on the same store. */
  openPeer?(): Machine;
  rows: Row[];
}

export interface Result {
  store: string;
  row: Pick<Row, 'work' | 'figures' | 'peer'>;
  ours: Sample[];
  theirs: Sample[];
  failure?: string;
}

export const TIME: Figure = { key: 'ms', unit: 'ms' };
export const MEMORY: Figure = { key: 'memory', unit: 'MB', label: 'peak memory' };

/** Measures a group's rows, and tidies up after them even on Ctrl+C. */
export async function measureGroup({ store, open, openPeer, rows }: Group, runs: number) {
  const machines: Machine[] = [];
  const close = () => machines.splice(0).map((machine) => machine.close());
  const results: Result[] = [];
  process.once('exit', close);
  for (const opener of [open, openPeer]) if (opener) machines.push(opener());
  for (const row of rows) {
    console.error(`${store}: ${row.work}`);
    results.push({ store, row, ...(await measureRow(row, machines, runs)) });
  }
  process.off('exit', close);
  if (close().includes(false)) {
    const failure = 'It changed, and the next run will generate it again.';
    results.push({ store, row: { work: 'leave the store as it was', figures: [] }, ours: [], theirs: [], failure });
  }
  return results;
}

/** The sides take turns, and turns at going first. A first round fills the disk cache and is not counted. */
async function measureRow({ run, peer, mostRuns }: Row, machines: Machine[], runs: number) {
  const seen = { ours: [] as Sample[], theirs: [] as Sample[] };
  const sides = [{ name: 'reprise', run, machine: machines[0] as Machine, samples: seen.ours }];
  if (peer) sides.push({ ...peer, machine: machines.at(-1) as Machine, samples: seen.theirs });
  for (let round = mostRuns ? 0 : -1; round < Math.min(runs, mostRuns ?? runs); round++) {
    for (const side of sides.reverse()) {
      try {
        const sample = await side.run(side.machine);
        if (round >= 0) side.samples.push(sample);
      } catch (error) {
        const { message } = error as Error;
        console.error(message);
        return { ...seen, failure: `${side.name}: ${message.split('\n')[0]}` };
      }
    }
  }
  return seen;
}

export function count(value: number) {
  return value.toLocaleString('en-US');
}
