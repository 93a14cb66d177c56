import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { execaSync } from 'execa';
import type { Host } from '../session/host.ts';
import { ifPresent, ignore, statIfPresent } from './disk.ts';
import { userHome } from './home.ts';

const VERSION_TIMEOUT = 15_000;

/** A command's absolute path. It is found before changing folder, so that no project can supply a program of its own. */
export function findProgram(command: string, host: Host): string | undefined {
  const folders = command.includes('/') ? [''] : (host.env.PATH ?? '').split(delimiter).filter(Boolean);
  const name = command.replace(/^~(?=\/)/, () => userHome(host));
  return folders.map((folder) => resolve(host.cwd, folder, name)).find(isExecutable);
}

/** What `--version` says; null if it names none. */
export function askVersion(path: string, args: string[], { env }: Host): string | null {
  const options = { env, extendEnv: false, stdin: 'ignore', reject: false, timeout: VERSION_TIMEOUT } as const;
  const { stdout = '' } = execaSync(path, [...args, '--version'], options);
  return (/(\d+\.\d+\.\d+)\S* \(Claude Code\)/.exec(stdout) ?? /^(\d+\.\d+\.\d+)/.exec(stdout))?.[1] ?? null;
}

function isExecutable(path: string): boolean {
  const isAllowed = (): boolean => accessSync(path, constants.X_OK) === undefined;
  return Boolean(statIfPresent(path, ignore)?.isFile() && ifPresent(path, isAllowed, ignore));
}
