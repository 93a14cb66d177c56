import { realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { ifPresent, ignore } from '../claude/disk.ts';
import { type ClaudeHome, userHome } from '../claude/home.ts';
import type { Host } from '../session/host.ts';
import { folderName } from '../session/place.ts';

/** Where reprise keeps things for one Claude Code folder. Nothing here exists until it is first written. */
export interface Vault {
  /** The index, which is disposable. */
  cache: string;
  /** Prompts, flags, decisions, pins and the trash. */
  data: string;
  configFile: string;
}

const XDG_DEFAULTS = { cache: '.cache', data: '.local/share', config: '.config' };

export function vaultFor({ env }: Host, { root }: ClaudeHome): Vault {
  const store = storeKey(root, userHome({ env }));
  return {
    cache: join(xdgFolder(env, 'cache'), store),
    data: join(xdgFolder(env, 'data'), store),
    configFile: join(xdgFolder(env, 'config'), 'config.json'),
  };
}

export function xdgFolder(env: Host['env'], kind: keyof typeof XDG_DEFAULTS): string {
  const given = env[`XDG_${kind.toUpperCase()}_HOME`];
  return join(given && isAbsolute(given) ? given : join(userHome({ env }), XDG_DEFAULTS[kind]), 'reprise');
}

/** `~/.claude` is `default`, so that its pins and trash survive a move of the home folder. */
function storeKey(root: string, home: string): string {
  const real = (path: string): string => ifPresent(path, () => realpathSync.native(path), ignore) ?? path;
  const target = real(root);
  if (target === real(join(home, '.claude'))) return 'default';
  return `${folderName(target).replace(/\W/g, '')}-${crc32(target).toString(16)}`;
}
