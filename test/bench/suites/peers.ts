import { checkHas, checkList, checkOnly } from '../answers.ts';
import { type TimedPty, timeCommand } from '../launch.ts';
import { findFar, Machine, STARTED } from '../machine.ts';
import { count, type Group, MEMORY, type Options, type Row, TIME } from '../measure.ts';
import { findFarInPicker, listSessions, picker, ripgrep } from '../peers.ts';
import { peakMemory, settled } from '../probe.ts';
import { cachedStore } from '../store/cache.ts';
import { FAR, NEWEST, WORD } from '../store/generate.ts';

const PICKER = '`claude --resume`';
const SDK = { name: '`listSessions()`', run: listSessions };

/** reprise beside each other way to list, find or open a session. */
export function peers({ sizes = [1000, 10_000], seed }: Options): Group[] {
  return sizes.map((size) => ({
    store: count(size),
    open: () => new Machine(cachedStore({ count: size, seed, sizes: 'typical' })),
    rows: rows((atThousand, atTenThousand) => (size < 10_000 ? atThousand : atTenThousand)),
  }));
}

function rows(target: (atThousand: number, atTenThousand: number) => number): Row[] {
  const pickerOpens = { name: PICKER, run: (machine: Machine) => picker(machine, firstRows) };
  return [
    {
      work: 'launch to first rows, index warm',
      figures: [{ ...TIME, atMost: 0.5 }],
      run: (machine) => machine.browse(firstRows),
      peer: pickerOpens,
    },
    {
      work: 'launch to first rows, no index yet',
      figures: [{ ...TIME, atMost: 1 }],
      run(machine) {
        machine.cold();
        return machine.terminal([], firstRows);
      },
      peer: pickerOpens,
    },
    {
      work: "launch, type the name of another project's session, see its row",
      figures: [{ ...TIME, atMost: target(0.5, 0.33) }],
      run: async (machine) => ({ ms: await machine.browse(findFar) }),
      peer: { name: `${PICKER}, Ctrl+A`, run: async (machine) => ({ ms: await picker(machine, findFarInPicker) }) },
    },
    {
      work: '`list --json`, warm',
      figures: [{ ...TIME, atMost: target(0.2, 0.1) }],
      run: (machine) => machine.warm().then(() => listAll(machine)),
      peer: SDK,
    },
    {
      work: '`list --json`, no index yet',
      figures: [{ ...TIME, atMost: 1 }],
      run(machine) {
        machine.cold();
        return listAll(machine);
      },
      peer: SDK,
    },
    {
      work: '`list WORD`, a word in one conversation',
      figures: [{ ...TIME, atMost: target(1.5, 0.5) }],
      async run(machine) {
        await machine.warm();
        const { ms, stdout } = await machine.reprise('list', WORD);
        checkOnly(machine.store.word.id, stdout);
        return { ms };
      },
      peer: { name: '`rg -l`', run: ripgrep },
    },
    {
      work: '`resume NAME` until Claude Code starts',
      figures: [{ ...TIME, atMost: target(4, 8) }],
      run: resume,
      peer: { name: '`node -e 0`', run: (machine) => timeCommand([process.execPath, '-e', '0'], machine) },
    },
    {
      work: 'the browser, after finding that name',
      figures: [{ ...MEMORY, atMost: target(0.75, 1) }],
      run: (machine) => machine.browse(memoryAfter(findFar)),
      peer: { name: `${PICKER}, Ctrl+A`, run: (machine) => picker(machine, memoryAfter(findFarInPicker)) },
    },
  ];
}

export function memoryAfter(task: (app: TimedPty) => Promise<number>) {
  return async (app: TimedPty) => {
    const ms = await task(app);
    await settled(app.pid);
    return { ms, memory: peakMemory(app.pid) };
  };
}

async function firstRows(app: TimedPty) {
  return { ms: await app.timeTo(NEWEST) };
}

async function listAll(machine: Machine) {
  const { ms, stdout } = await machine.reprise('list', '--json');
  checkList(machine, stdout);
  return { ms };
}

/** The clock stops at the first output of the `claude` on the PATH, which is a shell script. */
async function resume(machine: Machine) {
  await machine.warm();
  return machine.terminal(['resume', FAR], async (app) => {
    const ms = await app.timeTo(STARTED);
    await app.exited();
    for (const expected of [`${STARTED} ${machine.store.far.cwd} `, machine.store.far.id]) checkHas(expected, app.output);
    return { ms };
  });
}
