import type { Catalog } from '../catalog/catalog.ts';
import { flagArguments } from '../claude/flags.ts';
import { checkFlags, givenFlags } from '../claude/given-flags.ts';
import { forecast } from '../session/forecast.ts';
import type { Session } from '../session/session.ts';
import { commandFor } from '../text/command.ts';
import { obstacleMessage } from '../text/forecast.ts';
import { safeLine } from '../text/safe.ts';
import { count } from '../text/units.ts';
import { take } from '../text/width.ts';
import { tmux } from './tmux.ts';

/** A new window gets the tmux server's environment, which may lead to another store or another `claude`. */
const CARRIED = /^(HOME|PATH|CLAUDE_CONFIG_DIR|REPRISE_MANAGED_DIR|XDG_(CACHE|DATA|CONFIG)_HOME)$/;
const WIDEST_NAME = 24;

export interface ReopenPlan {
  sessions: Session[];
  /** What follows each session's id. */
  args: string[];
  /** The same as shell commands, for use outside tmux. */
  commands: string[];
  inTmux: boolean;
  summary: string[];
  warnings: string[];
}

export function planReopen(catalog: Catalog, claudeFlags: string[] = []): ReopenPlan {
  const { env, cwd } = catalog.host;
  const flags = givenFlags(claudeFlags, [cwd]);
  checkFlags(flags, 'terminal', cwd);
  const args = flags.length > 0 ? ['--', ...flagArguments(flags)] : [];
  const [sessions, warnings]: [Session[], string[]] = [[], []];
  for (const session of stillLost(catalog, catalog.sessions).reverse()) {
    const { obstacle } = forecast(session, {});
    if (obstacle) warnings.push(obstacleMessage(session, obstacle));
    else sessions.push(session);
  }
  const inTmux = Boolean(env.TMUX);
  const how = inTmux ? 'each in a new tmux window' : 'by running each command below in a terminal of its own';
  const summary = sessions.length > 0 ? `Reopen ${count(sessions.length, 'session')}, ${how}.` : 'There is no session to reopen.';
  const commands = sessions.map((session) => commandFor('resume', session, ...args));
  const names = sessions.map(
    (session) => `  ${safeLine(session.title)}  (${safeLine(session.place)}, ${session.id.slice(0, 8)})`,
  );
  return { sessions, args, commands, inTmux, summary: [summary, ...names], warnings };
}

/** Outside tmux there is nothing to do but show the commands. */
export async function runReopen(catalog: Catalog, { sessions, args, inTmux }: ReopenPlan): Promise<void> {
  if (!inTmux) return;
  const { host } = catalog;
  const env = Object.entries(host.env).flatMap(([name, value]) => (CARRIED.test(name) ? ['-e', `${name}=${value}`] : []));
  for (const { id, title } of stillLost(catalog, sessions)) {
    // tmux expands formats in a window's name, and `#(...)` runs a command.
    const name = take(safeLine(title), WIDEST_NAME).replaceAll('#', '');
    await tmux(host, ['new-window', '-d', '-n', name, ...env, '--', process.execPath, host.entry, 'resume', id, ...args]);
  }
}

function stillLost(catalog: Catalog, sessions: Session[]): Session[] {
  const wasOpen = ({ flags }: Session): boolean => flags.includes('was-open');
  return catalog.recheck(sessions.filter(wasOpen).map(({ path }) => path)).filter(wasOpen);
}
