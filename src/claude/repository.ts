import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { ignore, listFolder, readText, statIfPresent } from './disk.ts';

export interface Checkout {
  /** The top of the worktree. */
  worktree: string;
  /** The top of the repository's main worktree. */
  project: string;
}

const CLAUDE_WORKTREE = /^(.+?)[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/;

/** Finds the repository that a folder belongs to by reading `.git` files. It remembers its answers. */
export class Repositories {
  readonly #checkouts = new Map<string, Checkout | undefined>();

  checkoutOf(folder: string): Checkout | undefined {
    if (!this.#checkouts.has(folder)) this.#checkouts.set(folder, this.#find(folder));
    return this.#checkouts.get(folder);
  }

  #find(folder: string): Checkout | undefined {
    const found = isAbsolute(folder) ? checkoutAt(folder) : undefined;
    if (found) return found;
    // The path of one of Claude Code's own worktrees names its repository, even after the worktree has gone.
    const [worktree, origin] = CLAUDE_WORKTREE.exec(folder) ?? [];
    if (origin && worktree && (worktree === folder || !isAbsolute(folder))) {
      return { worktree, project: this.checkoutOf(origin)?.project ?? origin };
    }
    return isAbsolute(folder) && dirname(folder) !== folder ? this.checkoutOf(dirname(folder)) : undefined;
  }
}

/** The linked worktrees that a repository has on record, including deleted ones that git has not pruned yet. */
export function linkedWorktrees(project: string): string[] {
  const records = join(project, '.git', 'worktrees');
  return listFolder(records, ignore).flatMap(({ name }) => {
    const link = readText(join(records, name, 'gitdir'), ignore)?.trim();
    return link ? [dirname(resolve(records, name, link))] : [];
  });
}

function checkoutAt(folder: string): Checkout | undefined {
  const marker = `${folder}/.git`;
  const stats = statIfPresent(marker, ignore);
  if (!stats) return undefined;
  const link = stats.isFile() ? /^gitdir: *(.+)/.exec(readText(marker, ignore) ?? '')?.[1] : undefined;
  const records = link && dirname(resolve(folder, link.trim()));
  if (!records || basename(records) !== 'worktrees') return { worktree: folder, project: folder };
  const common = dirname(records);
  return { worktree: folder, project: basename(common).startsWith('.') ? dirname(common) : common };
}
