import { mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { jsonOf, merge, put, textOf } from './files.ts';
import { deferral } from './messages.ts';
import { GATE_COMMAND, GATE_REASON } from './turns.ts';

const GATE_SCRIPT = `#!/bin/sh
# Defers every call whose id is not listed in the file beside this one.
grep -qFf "$0.cleared" || echo '${deferral(GATE_REASON)}'
`;

/** A folder in which sessions run. */
export class Project {
  readonly path: string;
  branch = 'main';

  constructor(path: string) {
    this.path = path;
    mkdirSync(path, { recursive: true });
  }

  /** Makes it a repository, with as little as git accepts. */
  git(branch = 'main'): this {
    this.branch = branch;
    for (const folder of ['objects', 'refs']) mkdirSync(join(this.path, '.git', folder), { recursive: true });
    return this.file('.git/HEAD', `ref: refs/heads/${branch}\n`);
  }

  /** Adds a linked worktree, by default where `claude --worktree` puts it. */
  worktree(name: string, { branch = name, path = join(this.path, '.claude/worktrees', name) } = {}): Project {
    const gitDir = join(this.git(this.branch).path, '.git/worktrees', basename(path));
    put(join(gitDir, 'HEAD'), `ref: refs/heads/${branch}\n`);
    put(join(gitDir, 'commondir'), '../..\n');
    put(join(gitDir, 'gitdir'), `${join(path, '.git')}\n`);
    const worktree = new Project(path).file('.git', `gitdir: ${gitDir}\n`);
    worktree.branch = branch;
    return worktree;
  }

  file(path: string, content: string | object): this {
    put(join(this.path, path), content);
    return this;
  }

  settings(settings: object | string): this {
    merge(join(this.path, '.claude/settings.json'), settings);
    return this;
  }

  localSettings(settings: object | string): this {
    merge(join(this.path, '.claude/settings.local.json'), settings);
    return this;
  }

  /** Adds servers to `.mcp.json`. */
  mcp(...servers: string[]): this {
    const added = Object.fromEntries(servers.map((server) => [server, { command: `${server}-mcp` }]));
    return this.file('.mcp.json', { mcpServers: { ...(jsonOf(join(this.path, '.mcp.json')).mcpServers as object), ...added } });
  }

  /** Installs a PreToolUse hook that defers every call but those that were ever named here. */
  gate(...clearedCalls: string[]): this {
    const script = put(join(this.path, '.claude/hooks/gate'), GATE_SCRIPT, 0o700);
    const cleared = textOf(`${script}.cleared`) || '# Cleared calls\n';
    put(`${script}.cleared`, cleared + clearedCalls.map((id) => `${id}\n`).join(''));
    return this.settings({ hooks: { PreToolUse: [{ matcher: '*', hooks: [{ type: 'command', command: GATE_COMMAND }] }] } });
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}
