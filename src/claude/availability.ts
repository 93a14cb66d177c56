import { dirname, join } from 'node:path';
import type { Unavailability } from '../session/session.ts';
import { type Report, readJson } from './disk.ts';
import { type Flag, flagValues, mcpConfigsOf } from './flags.ts';
import type { ClaudeHome } from './home.ts';
import { asArray, asObject, type JsonObject } from './json.ts';
import { type Layer, listEntries } from './settings.ts';

/** Servers that no file defines: they come with a plugin, a claude.ai account, an editor or the browser extension. */
const UNLISTED_SERVER = /^mcp__(plugin_|claude_ai_|ide__|claude-in-chrome__)/;

/** Where, and with what, a deferred call would be resumed. */
export interface Venue {
  cwd: string;
  /** The key of this folder under `projects` in `.claude.json`. */
  project: string;
  layers: Layer[];
  flags: Flag[];
}

/** Predicts `tool_deferred_unavailable`, which Claude Code never records. Each file is read once. */
export class Availability {
  readonly #files = new Map<string, JsonObject>();
  readonly #broken = new Set<string>();
  readonly #home: ClaudeHome;
  readonly #report: Report;

  constructor(home: ClaudeHome, report: Report) {
    this.#home = home;
    this.#report = report;
  }

  /** Null if nothing says that the tool is gone. */
  predict(tool: string, venue: Venue): Unavailability | null {
    const disallowed = flagValues(venue.flags, '--disallowedTools').flatMap(
      (list) => list.match(/[^\s,(]+(?:\([^)]*\))?/g) ?? [],
    );
    const rule = [
      ...listEntries(venue.layers, (values) => asObject(values.permissions).deny),
      ...disallowed.map((value) => ({ value, source: '--disallowedTools' })),
    ].find(({ value }) => coversWholeTool(value, tool));
    if (rule)
      return {
        reason: `The deny rule "${rule.value}" in ${rule.source} removes ${tool}.`,
        server: null,
        searched: [],
        certain: true,
      };
    return tool.startsWith('mcp__') ? this.#missingServer(tool, venue) : null;
  }

  #missingServer(tool: string, { cwd, project, layers, flags }: Venue): Unavailability | null {
    const provides = (name: unknown): boolean => tool.startsWith(`mcp__${String(name).replace(/[^\w-]/g, '_')}__`);
    const defines = (config: JsonObject): boolean => Object.keys(asObject(config.mcpServers)).some(provides);
    const server = serverOf(tool);
    const { globalConfig, managed } = this.#home;
    const global = this.#read(globalConfig);
    const own = asObject(asObject(global.projects)[project]);
    const projectFiles = ancestors(cwd).map((folder) => `${folder === '/' ? '' : folder}/.mcp.json`);
    const searched = [...projectFiles, globalConfig];
    const switchedOff = (key: string, source: string): Unavailability => {
      return { reason: `Server "${server}" is switched off by ${key} in ${source}.`, server, searched, certain: true };
    };

    if (asArray(own.disabledMcpServers).some(provides)) return switchedOff('disabledMcpServers', globalConfig);
    if (mcpConfigsOf(flags, cwd, this.#report).some(defines)) return null;
    if (flags.some(({ name }) => name === '--strict-mcp-config'))
      return switchedOff('--strict-mcp-config', "Claude Code's flags");
    if (UNLISTED_SERVER.test(tool)) return null;
    if ([own, global, this.#read(join(managed, 'managed-mcp.json'))].some(defines)) return null;
    if (projectFiles.some((path) => defines(this.#read(path)))) {
      const everywhere = [...layers, { scope: 'user' as const, path: globalConfig, values: own }];
      const entry = listEntries(everywhere, (values) => values.disabledMcpjsonServers).find(({ value }) => provides(value));
      return entry ? switchedOff('disabledMcpjsonServers', entry.source) : null;
    }
    const broken = searched.find((path) => this.#broken.has(path));
    const reason = broken
      ? `Server "${server}" is not defined in any file that Claude Code can read, and ${broken} is not valid JSON.`
      : `Server "${server}" is not in .mcp.json or .claude.json. If it came from --mcp-config or an SDK program, files cannot show that.`;
    return { reason, server, searched, certain: false };
  }

  #read(path: string): JsonObject {
    const known = this.#files.get(path);
    if (known) return known;
    const config = readJson(path, (problem) => {
      this.#broken.add(path);
      this.#report(problem);
    });
    this.#files.set(path, config ?? {});
    return config ?? {};
  }
}

/** `jira` in `mcp__jira__create_issue`; null for a built-in tool. */
export function serverOf(tool: string): string | null {
  return /^mcp__(.+?)__/.exec(tool)?.[1] ?? null;
}

/** A narrower rule, such as `Bash(rm *)`, denies calls but leaves the tool in place. */
function coversWholeTool(rule: string, tool: string): boolean {
  const name = rule.trim().replace(/\(\*?\)$/, '');
  if (name.endsWith('*')) return tool.startsWith(name.slice(0, -1));
  return name === tool || name === `mcp__${serverOf(tool)}`;
}

function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}
