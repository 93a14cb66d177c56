import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PINNED_CLAUDE_VERSION = '2.1.358';
const ORACLES = fileURLToPath(new URL('../../.oracles', import.meta.url));

/** The version of Claude Code that the contract tests and the benchmark run against. */
export const claudeVersion = process.env.CONTRACT_CLAUDE_VERSION || PINNED_CLAUDE_VERSION;

/** The path of the real Claude Code, installed from npm on first use. */
export function claudeBinary(version = claudeVersion): string {
  // The main package only copies this one's binary into place, with an install script.
  return join(installedPackage(`@anthropic-ai/claude-code-${process.platform}-${process.arch}`, version), 'claude');
}

/** The folder of one exact version of an npm package, installed on first use and never into package.json. */
export function installedPackage(name: string, version: string): string {
  if (!/^\d+\.\d+\.\d+$/.test(version)) throw new Error(`${name} needs an exact version such as 1.2.3, not "${version}".`);
  const prefix = join(ORACLES, `${name.replace('/', '+')}@${version}`);
  if (!existsSync(prefix)) install(`${name}@${version}`, prefix);
  return join(prefix, 'node_modules', name);
}

// The folder appears by one rename, so parallel callers never see half an install.
function install(spec: string, prefix: string): void {
  mkdirSync(ORACLES, { recursive: true });
  const staging = mkdtempSync(join(ORACLES, 'staging-'));
  try {
    execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', staging, spec], { stdio: 'pipe' });
    renameSync(staging, prefix);
  } catch (error) {
    if (!existsSync(prefix)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
