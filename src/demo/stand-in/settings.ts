import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { jsonOf } from '../files.ts';
import type { Row } from '../row-log.ts';
import { jsonArgument, type Launch } from './launch.ts';

interface Hook {
  matcher?: string;
  hooks?: { command?: string }[];
}

interface Layer {
  env?: Record<string, unknown>;
  disableAllHooks?: boolean;
  hooks?: { PreToolUse?: Hook[] };
  permissions?: { deny?: string[] };
  disabledMcpjsonServers?: string[];
  mcpServers?: Row;
  projects?: Record<string, Layer>;
}

/** What the settings, the environment and the command line add up to in the current folder. */
export interface Settings {
  claudeDir: string;
  continuesTurns: boolean;
  dropsUnavailable: boolean;
  resumePrompt: string;
  maxAge(hasFailed: boolean): number;
  hasTool(tool: string): boolean;
  /** The commands of the PreToolUse hooks that apply to a tool. */
  gates(tool: string): string[];
}

export function readSettings(launch: Launch): Settings {
  const claudeDir = process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude');
  const layers: Layer[] = [
    { env: process.env },
    ...[join(claudeDir, 'settings.json'), '.claude/settings.json', '.claude/settings.local.json'].map(layerAt),
    launch.settings ?? {},
    layerAt(join(process.env.REPRISE_MANAGED_DIR ?? claudeDir, 'managed-settings.json')),
  ];
  const variable = (name: string): string => String(layers.findLast(({ env }) => env?.[name] !== undefined)?.env?.[name] ?? '');
  const isOn = (name: string): boolean => /^(1|true|yes|on)$/i.test(variable(name));
  const hooksAreOff = layers.findLast((layer) => layer.disableAllHooks !== undefined)?.disableAllHooks;
  return {
    claudeDir,
    continuesTurns: isOn('CLAUDE_CODE_RESUME_INTERRUPTED_TURN'),
    dropsUnavailable: isOn('CLAUDE_CODE_DROP_UNAVAILABLE_DEFERRED_TOOL'),
    resumePrompt: variable('CLAUDE_CODE_RESUME_PROMPT') || 'Continue from where you left off.',
    maxAge(hasFailed) {
      const limit = Number(variable('CLAUDE_CODE_RESUME_INTERRUPTED_TURN_MAX_AGE_MS'));
      if (limit === 0) return hasFailed ? 6 * 3_600_000 : Number.POSITIVE_INFINITY;
      return limit > 0 ? limit : 3_600_000;
    },
    hasTool: (tool) => hasTool(tool, layers, launch),
    gates: (tool) =>
      (hooksAreOff ? [] : layers.flatMap((layer) => layer.hooks?.PreToolUse ?? []))
        .filter(({ matcher }) => !matcher || matcher === '*' || new RegExp(`^(${matcher})$`).test(tool))
        .flatMap(({ hooks = [] }) => hooks.flatMap(({ command }) => command ?? [])),
  };
}

function hasTool(tool: string, layers: Layer[], launch: Launch): boolean {
  const server = /^mcp__(.+?)__/.exec(tool)?.[1];
  const denied = [...layers.flatMap((layer) => layer.permissions?.deny ?? []), ...(launch.disallowedTools ?? [])];
  const wholeToolRules = [tool, `${tool}(*)`, ...(server ? [`mcp__${server}`, `mcp__${server}__*`, 'mcp__*'] : [])];
  if (wholeToolRules.some((rule) => denied.includes(rule))) return false;
  if (tool === 'AskUserQuestion' || tool === 'ExitPlanMode') return launch.permissionPromptTool === 'stdio';
  if (!server) return true;
  const user = layerAt(join(process.env.CLAUDE_CONFIG_DIR ?? homedir(), '.claude.json'));
  const configs: Layer[] = [user, ...(launch.mcpConfig ?? []).map(jsonArgument)];
  for (let folder = process.cwd(); folder !== dirname(homedir()) && folder !== '/'; folder = dirname(folder)) {
    configs.push(layerAt(join(folder, '.mcp.json')), user.projects?.[folder] ?? {});
  }
  const disabled = [...layers, ...configs].flatMap((layer) => layer.disabledMcpjsonServers ?? []);
  const servers = configs.flatMap((config) => Object.keys(config.mcpServers ?? {}));
  return servers.some((name) => !disabled.includes(name) && name.replace(/[^\w-]/g, '_') === server);
}

// Claude Code ignores a file that it cannot parse.
function layerAt(path: string): Layer {
  try {
    return jsonOf(path);
  } catch {
    return {};
  }
}
