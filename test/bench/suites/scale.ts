import { checkList, checkOnly } from '../answers.ts';
import { findFar, Machine } from '../machine.ts';
import { count, type Group, MEMORY, type Options, type Row, TIME } from '../measure.ts';
import { cachedStore } from '../store/cache.ts';
import { WORD } from '../store/generate.ts';
import { memoryAfter } from './peers.ts';

const WORK: Record<string, Row['run']> = {
  '`list --json`, no index yet': (machine) => {
    machine.cold();
    return listAll(machine);
  },
  '`list --json`, warm': (machine) => machine.warm().then(() => listAll(machine)),
  '`list WORD`': async (machine) => {
    await machine.warm();
    const { stdout, ...sample } = await machine.weigh('list', WORD);
    checkOnly(machine.store.word.id, stdout);
    return sample;
  },
  'launch, type a name, see its row': (machine) => machine.browse(memoryAfter(findFar)),
};

/** Many small sessions against fewer: time and memory may grow no faster than their number. */
export function scale({ sizes: [few = 10_000, many = few * 10] = [], seed }: Options): Group[] {
  const opener = (size: number) => () => new Machine(cachedStore({ count: size, seed, sizes: 'small' }));
  const figures = [TIME, MEMORY].map((figure) => ({ ...figure, atMost: many / few }));
  const rows = Object.entries(WORK).map(([work, run]) => ({
    work,
    figures,
    run,
    peer: { name: `reprise at ${count(few)}`, run },
  }));
  return [{ store: `${count(many)} small`, open: opener(many), openPeer: opener(few), rows }];
}

async function listAll(machine: Machine) {
  const { stdout, ...sample } = await machine.weigh('list', '--json');
  checkList(machine, stdout);
  return sample;
}
