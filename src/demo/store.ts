import { delimiter } from 'node:path';
import { Home } from './home.ts';
import { addEverydaySessions } from './sessions/everyday.ts';
import { addOldSessions } from './sessions/old.ts';
import { addPausedSessions } from './sessions/paused.ts';
import { addUnfinishedSessions } from './sessions/unfinished.ts';
import { makeWorkspace } from './sessions/workspace.ts';

// A new tmux window would get the server's environment, and with it the real home and the real Claude Code.
const LEADS_OUTSIDE = /^(CLAUDE|ANTHROPIC_|XDG_|REPRISE_|TMUX)/;

export interface Demo {
  /** The whole environment to run reprise in. */
  env: Record<string, string>;
  cwd: string;
  /** Ends the demo's processes and deletes its files. */
  remove(): void;
}

/** Builds a throwaway home whose sessions show every state, and whose `claude` is `standInCommand`. */
export function createDemo(standInCommand: string[], inherited: NodeJS.ProcessEnv = process.env): Demo {
  const home = new Home('reprise-demo-');
  try {
    const workspace = makeWorkspace(home.program('claude', standInCommand));
    for (const add of [addEverydaySessions, addPausedSessions, addUnfinishedSessions, addOldSessions]) add(home, workspace);
    workspace.spike.remove();
    const kept = Object.entries(inherited).filter(([name, value]) => value !== undefined && !LEADS_OUTSIDE.test(name));
    const cwd = workspace.api.path;
    const PATH = [home.bin, inherited.PATH ?? '/usr/bin:/bin'].join(delimiter);
    return { env: { ...Object.fromEntries(kept), ...home.variables, PATH, PWD: cwd }, cwd, remove: () => home.remove() };
  } catch (error) {
    home.remove();
    throw error;
  }
}
