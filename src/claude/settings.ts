import { isAbsolute, join } from 'node:path';
import type { Variable } from '../session/age-limit.ts';
import type { Problem } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import { listFolder } from './disk.ts';
import type { ClaudeHome } from './home.ts';
import { asArray, asObject, type JsonObject } from './json.ts';
import type { Repositories } from './repository.ts';
import { readSettingsFile } from './settings-file.ts';

const DEFAULT_RETENTION_DAYS = 30;

export type Scope = 'managed' | 'flag' | 'local' | 'project' | 'user';

/** One settings file that Claude Code would load. */
export interface Layer {
  scope: Scope;
  path: string;
  values: JsonObject;
}

export interface Retention {
  days: number;
  /** The settings file that sets it; null for Claude Code's default. */
  source: string | null;
}

/** Claude Code's settings, read as it reads them. Each file is read once, so make a new one to see changes. */
export class Settings {
  /** The files read so far that Claude Code would ignore, and why. */
  readonly problems: Problem[] = [];
  readonly #files = new Map<string, JsonObject | undefined>();
  readonly #host: Host;
  readonly #home: ClaudeHome;
  readonly #repositories: Repositories;
  readonly #managed: Layer[];

  constructor(host: Host, home: ClaudeHome, repositories: Repositories) {
    this.#host = host;
    this.#home = home;
    this.#repositories = repositories;
    const folder = join(home.managed, 'managed-settings.d');
    const dropIns = listFolder(folder, (problem) => this.problems.push(problem))
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.json') && !name.startsWith('.'));
    const paths = [join(home.managed, 'managed-settings.json'), ...dropIns.sort().map((name) => join(folder, name))];
    this.#managed = paths.reverse().flatMap((path) => this.#layer('managed', path));
  }

  /** The layers in force in a folder, strongest first. */
  layers(cwd: string | null): Layer[] {
    const user = this.#layer('user', `${this.#home.root}/settings.json`);
    if (cwd === null || !isAbsolute(cwd)) return [...this.#managed, ...user];
    // Local settings come from the main worktree as well, and there they win.
    const localFolders = new Set([this.#repositories.checkoutOf(cwd)?.project ?? cwd, cwd]);
    const local = [...localFolders].flatMap((folder) => this.#layer('local', `${folder}/.claude/settings.local.json`));
    return [...this.#managed, ...local, ...this.#layer('project', `${cwd}/.claude/settings.json`), ...user];
  }

  /** A variable as it takes effect. An empty value in a settings file unsets it. */
  variable(name: string, layers: Layer[]): Variable | undefined {
    const layer = layers.find(({ values }) => name in asObject(values.env));
    const value = layer ? String(asObject(layer.values.env)[name]) : this.#host.env[name];
    return value ? { value, source: layer?.path ?? 'shell' } : undefined;
  }

  /** The shortest retention in any of these folders, since every sweep covers all projects. */
  retention(folders: Iterable<string>): Retention {
    return [null, ...folders]
      .map((folder): Retention => {
        const layer = this.layers(folder).find(({ values }) => values.cleanupPeriodDays !== undefined);
        return { days: Number(layer?.values.cleanupPeriodDays ?? DEFAULT_RETENTION_DAYS), source: layer?.path ?? null };
      })
      .reduce((shortest, next) => (next.days < shortest.days ? next : shortest));
  }

  #layer(scope: Scope, path: string): Layer[] {
    if (!this.#files.has(path)) {
      const values = readSettingsFile(path, (problem) => this.problems.push(problem));
      this.#files.set(path, values);
    }
    const values = this.#files.get(path);
    return values ? [{ scope, path, values }] : [];
  }
}

/** The entries of a list that adds up across layers, each with the file that holds it. */
export function listEntries(layers: Layer[], pick: (values: JsonObject) => unknown): Variable[] {
  return layers.flatMap(({ path, values }) =>
    asArray(pick(values)).flatMap((value) => (typeof value === 'string' ? [{ value, source: path }] : [])),
  );
}
