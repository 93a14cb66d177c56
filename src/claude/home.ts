import { join, resolve } from 'node:path';
import type { Host } from '../session/host.ts';

const SLUG_LIMIT = 200;

/** Where Claude Code keeps things. */
export interface ClaudeHome {
  /** `~/.claude`, or `CLAUDE_CONFIG_DIR`. */
  root: string;
  projects: string;
  /** One record for each running process. */
  processes: string;
  /** `.claude.json` */
  globalConfig: string;
  /** The folder of the managed settings. */
  managed: string;
}

export function claudeHome(host: Host): ClaudeHome {
  const { CLAUDE_CONFIG_DIR, REPRISE_MANAGED_DIR } = host.env;
  const root = resolve(host.cwd, CLAUDE_CONFIG_DIR || join(userHome(host), '.claude'));
  const managed = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  return {
    root,
    projects: join(root, 'projects'),
    processes: join(root, 'sessions'),
    globalConfig: join(CLAUDE_CONFIG_DIR ? root : userHome(host), '.claude.json'),
    managed: REPRISE_MANAGED_DIR || managed,
  };
}

export function userHome({ env }: Pick<Host, 'env'>): string {
  return env.HOME || process.getBuiltinModule('node:os').homedir();
}

/** The name of the folder under `projects/` in which Claude Code files the sessions of `cwd`. */
export function slugOf(cwd: string): string {
  const slug = cwd.replace(/[^A-Za-z0-9]/g, '-');
  if (slug.length <= SLUG_LIMIT) return slug;
  let hash = 0;
  for (let index = 0; index < cwd.length; index++) hash = (Math.imul(hash, 31) + cwd.charCodeAt(index)) | 0;
  return `${slug.slice(0, SLUG_LIMIT)}-${Math.abs(hash).toString(36)}`;
}

/** The hash on a long slug is left out, since it has differed between versions. */
export function isFiledUnder(cwd: string, slug: string): boolean {
  return slugOf(cwd).slice(0, SLUG_LIMIT) === slug.slice(0, SLUG_LIMIT);
}
