import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkHas } from '../answers.ts';
import { Machine } from '../machine.ts';
import { count, type Group, type Options, type Row, TIME } from '../measure.ts';
import { cachedStore, survey } from '../store/cache.ts';
import { FAR } from '../store/generate.ts';
import { GUEST } from '../store/guest.ts';

const BATCH = 1000;

/** The commands that have no peer. The seed is the next one, so that nothing was tuned on these stores. */
export function wide({ sizes = [1000, 10_000], seed }: Options): Group[] {
  return sizes.map((size) => ({
    store: `${count(size)}, seed ${seed + 1}`,
    open: () => new Machine(cachedStore({ count: size, seed: seed + 1, sizes: 'typical' }), { bytes: 5e6 }),
    rows: [
      printing('`show`, 5 MB', ({ guest }) => ['show', guest.id], GUEST.name),
      printing('`export`, 5 MB', ({ guest }) => ['export', guest.id], GUEST.end),
      timed('`branch`, 5 MB', branch),
      timed('`rename`', rename),
      timed('`pin`', pin),
      undone(`\`purge\` of ${count(Math.min(BATCH, size))}`, ({ store }) => [
        'purge',
        ...store.sessions.slice(0, BATCH).map(({ id }) => id),
      ]),
      undone('`clean`', () => ['clean']),
      printing('`doctor`', () => ['doctor'], 'cleanupPeriodDays'),
      printing('completing a name', () => ['--complete', 'resume', FAR.slice(0, 4)], FAR),
    ],
  }));
}

function timed(work: string, run: Row['run']): Row {
  return { work, figures: [TIME], run: (machine) => machine.warm().then(() => run(machine)) };
}

function printing(work: string, args: (machine: Machine) => string[], expected: string) {
  return timed(work, async (machine) => {
    const { ms, stdout } = await machine.reprise(...args(machine));
    checkHas(expected, stdout);
    return { ms };
  });
}

/** A command that moves sessions to the trash, and the `undo` that brings them back. */
function undone(work: string, args: (machine: Machine) => string[]): Row {
  const row = timed(work, async (machine) => {
    const { home, sessions } = machine.store;
    await machine.release();
    const [command, ...named] = args(machine);
    const before = survey(home);
    const { ms } = await machine.reprise(command as string, ...named, '--yes');
    const left = survey(home);
    const { ms: undo } = await machine.reprise('undo');
    const gone = before.transcripts - left.transcripts;
    assert.ok(named.length > 0 ? gone === named.length : gone > sessions.length / 10, `It moved ${gone} sessions.`);
    assert.equal(survey(home).fingerprint, before.fingerprint, 'The undo did not bring everything back as it was.');
    // Whatever the undo left for the next command to index is not that command's cost.
    await machine.reprise('list', '--limit', '1');
    return { ms, undo };
  });
  return { ...row, figures: [TIME, { key: 'undo', unit: 'ms', label: 'its `undo`' }], mostRuns: 3 };
}

async function branch(machine: Machine) {
  const { ms, stdout } = await machine.reprise('branch', machine.guest.id, '--no-resume');
  const base = join(dirname(machine.guest.path), stdout.trim());
  assert.ok(existsSync(`${base}.jsonl`), 'It did not print the id of a new session.');
  const copy = readFileSync(`${base}.jsonl`, 'utf8');
  for (const path of [`${base}.jsonl`, base]) rmSync(path, { recursive: true, force: true });
  checkHas(GUEST.end, copy);
  return { ms };
}

async function rename(machine: Machine) {
  const name = `${GUEST.name}-${Date.now()}`;
  const { ms } = await machine.reprise('rename', machine.guest.id, name);
  checkHas(name, readFileSync(machine.guest.path, 'utf8'));
  return { ms };
}

async function pin(machine: Machine) {
  const { id } = machine.guest;
  const { ms } = await machine.reprise('pin', id);
  const pinned = await machine.reprise('list', 'is:pinned');
  await machine.reprise('unpin', id);
  checkHas(id, pinned.stdout);
  return { ms };
}
