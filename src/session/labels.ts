import type { Facts } from './facts.ts';
import { fold } from './fold.ts';

/** `summary` is one that another transcript holds for this one. */
export function titleOf(facts: Facts, summary?: string): string {
  return facts.name ?? facts.generatedTitle ?? facts.summary ?? summary ?? facts.opening ?? '(untitled)';
}

/** Outside a repository, and on a detached head, Claude Code records `HEAD`. */
export function branchOf({ tail: { gitBranch } }: Facts): string | null {
  return gitBranch === undefined || gitBranch === 'HEAD' ? null : gitBranch;
}

/**
 * What a word is looked for in before the conversation, folded: the titles and the branch, a line each.
 * The index stores this, so a change here needs a new `INDEX_VERSION`.
 */
export function labelsOf(facts: Facts, summary?: string): string {
  return fold(`${titleOf(facts, summary)}\n${(facts.name && facts.generatedTitle) ?? ''}\n${branchOf(facts) ?? ''}`);
}
