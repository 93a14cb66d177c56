import { type FSWatcher, watch } from 'node:fs';
import { dirname } from 'node:path';
import { ignore } from '../claude/disk.ts';
import { readProcesses } from '../claude/processes.ts';
import { isTranscriptName, projectFolders, sessionIdOf } from '../claude/store.ts';
import { codeOf } from '../session/failure.ts';
import { locksFolder, sessionLocks } from '../vault/lock.ts';
import { pinsRoot } from '../vault/pins.ts';
import type { Catalog } from './catalog.ts';

const SETTLE_MS = 150;
const TICK_MS = 1000;
/** Ticks between full comparisons, which catch what no watcher reports: edited settings, a lost folder, passing time. */
const TICKS_WHEN_WATCHING = 30;
const TICKS_WHEN_BLIND = 4;
/** Beyond this many sessions, full comparisons come less often in proportion, so that an idle browser costs no more. */
const LARGE_STORE = 5000;

/** Keeps a catalog in step with the disk, starting with a full refresh. Returns the way to stop. */
export function follow(catalog: Catalog, onError: (error: unknown) => void): () => void {
  const { home, vault } = catalog;
  const watchers = new Map<string, FSWatcher>();
  let changed: Set<string> | 'everything' = 'everything';
  let timer: NodeJS.Timeout | undefined;
  let [busy, again, stopped, blind, ticks] = [false, false, false, false, 0];

  function note(path?: string | 'everything'): void {
    if (path === 'everything') changed = path;
    else if (path && changed !== 'everything') changed.add(path);
    if (busy) again = true;
    else if (!stopped) timer ??= setTimeout(update, SETTLE_MS);
  }

  async function update(): Promise<void> {
    const only = changed === 'everything' ? undefined : [...changed];
    [changed, timer, busy, again] = [new Set(), undefined, true, false];
    try {
      if (!only) rewatch();
      await catalog.refresh({ only, background: true });
      if (!only || catalog.cache.holdsRemovedText) await catalog.save();
    } catch (error) {
      onError(error);
    }
    busy = false;
    if (again) note();
  }

  function rewatch(): void {
    const wanted = new Map<string, (name: string) => void>([
      [home.projects, () => note('everything')],
      [pinsRoot(vault), () => note('everything')],
      [home.root, (name) => ['projects', 'sessions', 'settings.json'].includes(name) && note('everything')],
      [home.processes, () => note()],
      // Every change to a session's notes takes a lock.
      [locksFolder(vault), () => note()],
    ]);
    for (const folder of projectFolders(home, ignore)) {
      wanted.set(folder, (name) => {
        const path = `${folder}/${name}`;
        // A transcript that comes or goes may have a pin standing in for it.
        if (isTranscriptName(name)) note(catalog.survey.pins.has(sessionIdOf(path)) ? 'everything' : path);
      });
    }
    for (const folder of watchers.keys()) if (!wanted.has(folder)) unwatch(folder);
    blind = false;
    for (const [folder, handle] of wanted) if (!watchers.has(folder)) start(folder, handle);
  }

  function start(folder: string, handle: (name: string) => void): void {
    try {
      const watcher = watch(folder, (_, name) => {
        // A folder reports its own removal under its own name, and its watcher is dead from then on.
        if (name !== null && `${dirname(folder)}/${name}` !== folder) return handle(name);
        unwatch(folder);
        note('everything');
      });
      watchers.set(
        folder,
        watcher.on('error', () => unwatch(folder)),
      );
    } catch (error) {
      blind ||= codeOf(error) !== 'ENOENT' || folder === home.root;
    }
  }

  function unwatch(folder: string): void {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  }

  /** A killed process changes no file, so liveness is polled. */
  function tick(): void {
    try {
      const { processes, locks } = catalog.survey;
      const now = [[...readProcesses(home, ignore).holders], [...sessionLocks(vault, ignore)]];
      if (JSON.stringify(now) !== JSON.stringify([[...processes.holders], [...locks]])) note();
    } catch (error) {
      onError(error);
    }
    const stretch = Math.max(1, catalog.cache.entries.size / LARGE_STORE);
    if (++ticks < stretch * (blind ? TICKS_WHEN_BLIND : TICKS_WHEN_WATCHING)) return;
    ticks = 0;
    note('everything');
  }

  const ticker = setInterval(tick, TICK_MS);
  void update();
  return () => {
    stopped = true;
    clearInterval(ticker);
    clearTimeout(timer);
    for (const folder of watchers.keys()) unwatch(folder);
  };
}
