import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { merge, put } from './files.ts';
import { Project } from './project.ts';
import { SessionFile } from './session-file.ts';
import { isPending, milliseconds, play, type SessionSpec } from './session-spec.ts';
import { Transcript } from './transcript.ts';

/** The name of the folder under `projects/` for a path of up to 200 characters. */
export function slugOf(cwd: string): string {
  return cwd.replace(/[^A-Za-z0-9]/g, '-');
}

/** A throwaway home folder with a Claude Code store in it. */
export class Home {
  readonly root: string;
  readonly home: string;
  readonly claudeDir: string;
  readonly tmp: string;
  readonly managedDir: string;
  readonly bin: string;
  readonly sessions: SessionFile[] = [];
  private readonly projects = new Map<string, Project>();

  /** `root` is an existing folder to use in place of a new temporary one. */
  constructor(prefix = 'reprise-', root = mkdtempSync(join(tmpdir(), prefix))) {
    this.root = realpathSync(root);
    this.home = join(this.root, 'home');
    this.claudeDir = join(this.home, '.claude');
    this.tmp = join(this.root, 'tmp');
    this.managedDir = join(this.root, 'managed');
    this.bin = join(this.root, 'bin');
    for (const path of [join(this.claudeDir, 'projects'), this.tmp, this.managedDir, this.bin])
      mkdirSync(path, { recursive: true });
  }

  /** The variables that point a program at this home. */
  get variables(): Record<string, string> {
    return { HOME: this.home, TMPDIR: this.tmp, REPRISE_MANAGED_DIR: this.managedDir, REPRISE_STAND_IN_HOME: this.home };
  }

  /** The folder `~/src/NAME`, or an absolute path, made on first use. */
  project(name = 'app'): Project {
    const path = resolve(this.home, 'src', name);
    if (!path.startsWith(`${this.root}/`)) throw new Error(`${path} is outside the throwaway home.`);
    const project = this.projects.get(path) ?? new Project(path);
    this.projects.set(path, project);
    return project;
  }

  /** Writes a session; `more` adds rows after those of its state. */
  add(spec: SessionSpec = {}, more?: (transcript: Transcript) => unknown): SessionFile {
    const project = typeof spec.project === 'object' ? spec.project : this.project(spec.project);
    const headless = spec.headless ?? isPending(spec);
    const transcript = new Transcript({ gitBranch: project.branch, ...spec, headless, cwd: project.path });
    play(transcript, { ...spec, headless });
    if (isPending(spec)) prepareForCall(project, transcript, spec);
    more?.(transcript);
    const updatedAt = Date.now() - milliseconds(spec.age ?? '1m');
    const text = transcript.endAt(updatedAt).flush();
    const closing = spec.exited !== false && text.endsWith('\n') ? transcript.exit().toString() : '';
    const path = put(
      join(this.claudeDir, 'projects', spec.slug ?? slugOf(project.path), `${transcript.id}.jsonl`),
      text + closing,
    );
    const session = new SessionFile(this, path, project.path).touch(updatedAt);
    this.sessions.push(session);
    return session;
  }

  /** Sets keys of `~/.claude/settings.json`. */
  settings(settings: object | string): this {
    merge(join(this.claudeDir, 'settings.json'), settings);
    return this;
  }

  /** Puts a program on the PATH that runs `command`, followed by its own arguments. */
  program(name: string, command: string[]): this {
    const words = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`);
    put(join(this.bin, name), `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, 0o700);
    return this;
  }

  remove(): void {
    for (const session of this.sessions) void session.kill();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Gives a pending call its gate, and makes its tool present or absent. */
function prepareForCall(project: Project, { calls }: Transcript, { state, gate = 'passes' }: SessionSpec): void {
  const { id = '', name = '' } = calls.at(-1) ?? {};
  const server = /^mcp__(.+?)__/.exec(name)?.[1];
  if (gate !== 'gone') project.gate(...(gate === 'passes' ? [id] : []));
  if (state === 'deferred' && server) project.mcp(server);
  if (state === 'unavailable' && !server) project.settings({ permissions: { deny: [name] } });
}
