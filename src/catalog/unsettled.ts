import { readSubagents, subagentStamp } from '../claude/subagents.ts';
import type { Facts } from '../session/facts.ts';
import type { Subagent } from '../session/session.ts';

/** The subagents that have not finished since a session's last typed prompt. */
export interface Unsettled {
  agents: Subagent[];
  /** The state of their files when they were read. */
  stamps: string;
}

export function unsettledSubagents(path: string, facts: Facts): Unsettled | undefined {
  const read = (): Subagent[] =>
    readSubagents(path, facts, facts.lastPromptAt).filter(({ outcome }) => outcome === 'stalled' || outcome === 'unfinished');
  const found = read();
  // Read again after stamping, so that a change in between shows up next time.
  return found.length > 0 ? { stamps: stampsOf(path, found), agents: read() } : undefined;
}

/** A subagent can finish without its parent's file changing. */
export function subagentsHaveChanged({ path, unsettled }: { path: string; unsettled?: Unsettled }): boolean {
  return unsettled !== undefined && stampsOf(path, unsettled.agents) !== unsettled.stamps;
}

function stampsOf(path: string, agents: Subagent[]): string {
  return agents.map(({ id }) => subagentStamp(path, id)).join();
}
