import { execa } from 'execa';
import type { Catalog } from '../catalog/catalog.ts';
import { Failure } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import type { Session } from '../session/session.ts';
import { commandFor } from '../text/command.ts';
import { paneOf } from '../text/forecast.ts';
import { tmux } from './tmux.ts';

export interface JumpPlan {
  pane: string;
  /** reprise is outside tmux, so tmux needs the terminal. */
  attaches: boolean;
  summary: string[];
  warnings: string[];
}

export async function planJump(catalog: Catalog, target: Session): Promise<JumpPlan> {
  const { host } = catalog;
  const session = catalog.current(target);
  const { holder, title } = session;
  if (!holder) throw new Failure(`${title} is no longer running.`);
  const pane = /%\d+$/.exec(holder.tmux ?? '')?.[0];
  if (!pane || !(await isInPane(host, holder.pid, pane))) {
    const branch = `Branch it instead: ${commandFor('branch', session)}`;
    const server = host.env.TMUX ? 'this' : 'the default';
    throw new Failure(`${title} is running (pid ${holder.pid}), but not in a pane of ${server} tmux server.\n${branch}`);
  }
  return { pane, attaches: !host.env.TMUX, summary: [`Jump to ${title}, in ${paneOf(session)}.`], warnings: [] };
}

export async function runJump({ host }: Catalog, { pane, attaches }: JumpPlan): Promise<void> {
  await tmux(host, ['select-window', '-t', pane]);
  await tmux(host, ['select-pane', '-t', pane]);
  if (attaches) await tmux(host, ['attach-session', '-t', pane], { attach: true });
  else if (await tmux(host, ['list-clients'])) await tmux(host, ['switch-client', '-t', pane]);
}

/** Claude Code does not record which tmux server it is in, and every server has a pane `%1`. The terminal device tells. */
async function isInPane(host: Host, pid: number, pane: string): Promise<boolean> {
  const [panes, { stdout = '' }] = await Promise.all([
    tmux(host, ['list-panes', '-a', '-F', '#{pane_id} #{pane_tty}']).catch(() => ''),
    execa('ps', ['-o', 'tty=', '-p', String(pid)], { env: host.env, extendEnv: false, reject: false }),
  ]);
  const device = /^\w\S*/.exec(stdout.trim())?.[0] ?? '';
  return panes.split('\n').some((line) => line.startsWith(`${pane} `) && line.endsWith(device));
}
