import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installedClaude, tooOldFor } from '../../src/actions/installed.ts';
import { contextFor } from '../../src/catalog/context.ts';
import { hostOf } from '../support/catalog.ts';
import { reprise } from '../support/run.ts';
import { store } from '../support/store.ts';

/** A `claude` that is a shim: its version changes while its file does not. */
function shimmed(version: string) {
  const home = store().session({});
  const [log, versionFile] = [home.write(join(home.tmp, 'log'), ''), join(home.tmp, 'version')];
  const install = (next: string) => home.write(versionFile, `${next} (Claude Code)`);
  home.program('claude', ['sh', '-c', `echo "$1" >> ${log}; cat ${versionFile}`, 'claude']);
  install(version);
  const now = Date.now();
  return { home, install, context: contextFor(hostOf(home, { now: () => now })), calls: () => readFileSync(log, 'utf8') };
}

test('the version is asked for once', () => {
  const { context, calls } = shimmed('2.1.358');
  expect([installedClaude(context)?.version, tooOldFor(context, 'cutOffCall')]).toEqual(['2.1.358', undefined]);
  expect(calls()).toBe('--version\n');
});

test('an upgrade lifts a refusal at once', () => {
  const { context, install } = shimmed('2.1.170');
  expect(tooOldFor(context, 'callControl')).toBe('2.1.170');
  install('2.1.260');
  expect(tooOldFor(context, 'callControl')).toBeUndefined();
});

test('a plain open does not ask for the version', async () => {
  const { home, calls } = shimmed('2.1.358');
  await reprise(home, 'resume', home.last.id);
  expect(calls()).toBe('--resume\n');
});
