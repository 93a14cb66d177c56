import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planPin, runPin } from '../../src/actions/pin.ts';
import { planPurge, runPurge } from '../../src/actions/purge.ts';
import { listTrash, planRestore, planUndo, runRestore } from '../../src/actions/restore.ts';
import { recover } from '../../src/actions/upkeep.ts';
import { catalogOf } from '../support/catalog.ts';
import { REPRISE, reprise, run } from '../support/run.ts';
import { hasOtherFileSystem, otherFileSystem, snapshot } from '../support/snapshot.ts';
import { store } from '../support/store.ts';

const FAULT = fileURLToPath(new URL('../support/fault.cjs', import.meta.url));

describe.for(['the same', ...(hasOtherFileSystem ? ['another'] : [])])('with the trash on %s file system', (where) => {
  const machine = () => {
    const home = store();
    home.env.XDG_DATA_HOME = where === 'another' ? otherFileSystem() : `${home.home}/data`;
    return home;
  };

  test.for([
    ['purge', 'kill'],
    ['undo', 'kill'],
    ['purge', 'full disk'],
    ['undo', 'full disk'],
  ])('%s leaves the session whole after a %s at each step', async ([verb, fault]) => {
    const home = machine().session({ name: 'victim' });
    home.write(`${home.last.folder}/tool-results/a.txt`, 'a result');
    home.write(`.claude/debug/${home.last.id}.txt`, 'a log');
    const before = snapshot(home.claudeDir);
    const catalog = await catalogOf(home);
    const command = [process.execPath, '--require', FAULT, REPRISE, ...(verb === 'undo' ? ['undo'] : ['purge', 'victim', '-y'])];
    let step = 0;
    for (let struck = true; struck; ) {
      if (verb === 'undo') await runPurge(catalog, await planPurge(catalog, catalog.sessions));
      const { stderr } = await run(home, command, { env: { FAULT: fault, FAULT_AT: String(++step) } });
      struck = stderr.includes('FAULT');
      expect(stderr).not.toMatch(/\n\s+at /);
      const stayed = existsSync(home.last.path);
      if (stayed) expect(snapshot(home.claudeDir)).toMatchObject(before);
      else expect(Object.values(snapshot(catalog.vault.data))).toEqual(expect.arrayContaining(Object.values(before)));

      recover(catalog);
      expect(snapshot(home.claudeDir), `step ${step}`).toEqual(stayed ? before : {});
      expect(listTrash(catalog).batches).toHaveLength(stayed ? 0 : 1);
      if (!stayed) await runRestore(catalog, planUndo(catalog));
      expect(snapshot(home.claudeDir)).toEqual(before);
      await catalog.refresh();
    }
    expect(step).toBeGreaterThan(5);
  });

  test('no sequence of pin, purge, restore and undo loses a byte', async () => {
    const steps = fc.array(
      fc.tuple(fc.constantFrom('pin', 'purge', 'purge', 'restore', 'undo'), fc.integer({ min: 1, max: 31 })),
    );
    const property = fc.asyncProperty(steps, async (script) => {
      const home = machine();
      const parent = home.add({ age: '40d' });
      const [result] = parent.sideFiles();
      home.add({ prompt: `See ${result}` }).sideFiles();
      home.add({ id: parent.id, project: 'twin' });
      home.add({ project: 'other' }).subagent('finished');
      const before = snapshot(home.claudeDir, home.tmp);
      const catalog = await catalogOf(home);
      const trashed = () => listTrash(catalog).batches.flatMap(({ items }) => items);
      for (const [verb, mask] of script) {
        const some = <T>(things: T[]) => things.filter((_, index) => mask & (1 << index));
        const [sessions, items] = [some(catalog.sessions), some(trashed())];
        if (verb === 'pin') await runPin(catalog, planPin(catalog, sessions));
        if (verb === 'purge' && sessions.length > 0) await runPurge(catalog, await planPurge(catalog, sessions));
        if (verb === 'restore' && items.length > 0) await runRestore(catalog, planRestore(catalog, items));
        if (verb === 'undo' && trashed().length > 0) await runRestore(catalog, planUndo(catalog));
        expect(catalog.sessions.length + trashed().length).toBe(4);
      }
      if (trashed().length > 0) await runRestore(catalog, planRestore(catalog, trashed()));
      expect(snapshot(home.claudeDir, home.tmp)).toEqual(before);
    });
    await fc.assert(property, { seed: 4, numRuns: 20 });
  });

  test('two processes that purge the same sessions move each once', async () => {
    const home = machine();
    const ids = Array.from({ length: 30 }, () => home.add({ age: '20d' }).id);
    const before = snapshot(home.claudeDir);
    await Promise.all([reprise(home, 'purge', ...ids, '--yes'), reprise(home, 'clean', '--yes')]);
    expect(snapshot(home.claudeDir)).toEqual({});
    expect((await reprise(home, 'undo', '--json')).json.sessions).toHaveLength(30);
    expect(snapshot(home.claudeDir)).toEqual(before);
  });
});
