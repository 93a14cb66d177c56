import { type ClaudeHome, claudeHome } from '../claude/home.ts';
import type { Host } from '../session/host.ts';
import { type Config, readConfig } from '../vault/config.ts';
import { type Vault, vaultFor } from '../vault/vault.ts';

/** The machine as one run of reprise sees it. */
export interface Context {
  host: Host;
  home: ClaudeHome;
  vault: Vault;
  config: Config;
}

export function contextFor(host: Host): Context {
  const home = claudeHome(host);
  const vault = vaultFor(host, home);
  return { host, home, vault, config: readConfig(vault) };
}
