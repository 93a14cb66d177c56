import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { put } from '../../src/demo/files.ts';
import { Model } from '../contract/support/model.ts';
import { ONBOARDED, offline } from '../contract/support/offline.ts';
import { claudeBinary, claudeVersion, installedPackage } from '../support/oracles.ts';
import { TimedPty, timeCommand } from './launch.ts';
import { find, type Machine } from './machine.ts';
import { FAR, NEWEST, WORD } from './store/generate.ts';

const SDK_VERSION = '0.3.358';
const LIST_SESSIONS = fileURLToPath(new URL('list-sessions.mjs', import.meta.url));

export function peerVersions() {
  const rg = findRipgrep();
  const ripgrep = rg ? execFileSync(rg, ['--version'], { encoding: 'utf8' }).split(/ \(|\n/)[0] : 'no ripgrep';
  return `Claude Code ${claudeVersion}, Agent SDK ${SDK_VERSION}, ${ripgrep}`;
}

/** Runs `claude --resume` with a dummy key, against a mock API that is also its proxy. */
export async function picker<T>({ store, env, cwd, scratch }: Machine, use: (app: TimedPty) => Promise<T>) {
  const { home, claudeDir, tmp } = store.home;
  const config = join(home, '.claude.json');
  if (!existsSync(config)) put(config, { ...ONBOARDED, projects: { [cwd]: { hasTrustDialogAccepted: true } } });
  // Claude Code skips its retention sweep while this file is fresh.
  put(join(claudeDir, '.last-cleanup'), new Date().toISOString());
  const model = await Model.start();
  const variables = {
    ...env,
    PATH: `${env.PATH}:/usr/bin:/bin`,
    CLAUDE_CODE_TMPDIR: tmp,
    XDG_CACHE_HOME: join(scratch, 'claude-cache'),
    ...offline(model.url),
  };
  return TimedPty.during([claudeBinary(), '--resume'], { env: variables, cwd, scratch }, use).finally(() => model.stop());
}

/** The picker opens on one project. Ctrl+A widens it to all, and it then adds each row's folder. */
export async function findFarInPicker(app: TimedPty) {
  await app.timeTo(NEWEST);
  app.write('\x01');
  await app.timeTo(() => / · (\/|~|Refreshing)/.test(app.screen()), 'the picker to take Ctrl+A');
  return find(app, FAR);
}

export async function listSessions(machine: Machine) {
  const sdk = join(installedPackage('@anthropic-ai/claude-agent-sdk', SDK_VERSION), 'sdk.mjs');
  const { ms, stdout } = await timeCommand([process.execPath, LIST_SESSIONS, sdk], machine);
  const listed = new Set(JSON.parse(stdout).map(({ sessionId }: { sessionId: string }) => sessionId));
  const missed = machine.store.sessions.filter(({ id, state }) => state !== 'empty' && !listed.has(id));
  assert.equal(missed.length, 0, `It missed ${missed.length} sessions.`);
  return { ms };
}

export async function ripgrep(machine: Machine) {
  const rg = findRipgrep();
  assert.ok(rg, 'ripgrep is not on the PATH. Install it with your package manager, such as apt or brew.');
  const { home, word } = machine.store;
  // The store lies in an ignored folder of a repository, which a real one does not.
  const { ms, stdout } = await timeCommand([rg, '-l', '--no-ignore', WORD, join(home.claudeDir, 'projects')], machine);
  assert.equal(stdout.trim(), word.path, 'It did not find the one session.');
  return { ms };
}

function findRipgrep() {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'rg'))
    .find(existsSync);
}
