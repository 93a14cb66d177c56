import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { claudeBinary } from '../../support/oracles.ts';
import { Pty, type PtyOptions } from '../../support/pty.ts';
import { backdate, readLines, readRows, tree, writeJson } from './files.ts';
import { Model } from './model.ts';
import { ONBOARDED, offline } from './offline.ts';
import { type Kind, record, type Session } from './recordings.ts';
import { until } from './until.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const REPRISE = fileURLToPath(new URL('../../../bin/reprise.js', import.meta.url));

type Listed = { id: string; state: string; flags: string[]; expiresAt: string; [field: string]: unknown };

/** `input: null` leaves standard input open; by default it is empty. */
export type RunOptions = { cwd?: string; env?: Record<string, string>; input?: string | null };

/** A throwaway machine with the real Claude Code on it, which is removed when the test ends. */
export async function lab() {
  const opened = new Lab(await Model.start());
  onTestFinished(() => opened.close());
  return opened;
}

export class Lab {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'reprise-')));
  readonly home = join(this.root, 'home');
  readonly claudeDir = join(this.home, '.claude');
  readonly managedDir = join(this.root, 'managed');
  readonly model: Model;
  readonly env: Record<string, string>;
  readonly #stops: (() => unknown)[] = [];

  constructor(model: Model) {
    this.model = model;
    const [bin, temp] = [join(this.root, 'bin'), join(this.root, 'tmp')];
    for (const folder of [bin, temp, this.claudeDir, this.managedDir]) mkdirSync(folder, { recursive: true });
    symlinkSync(claudeBinary(), join(bin, 'claude'));
    symlinkSync(process.execPath, join(bin, 'node'));
    symlinkSync(REPRISE, join(bin, 'reprise'));
    writeJson(join(this.home, '.claude.json'), {
      ...ONBOARDED,
      projects: {},
    });
    this.env = {
      HOME: this.home,
      TMPDIR: temp,
      CLAUDE_CODE_TMPDIR: temp,
      PATH: `${bin}:/usr/bin:/bin`,
      SHELL: '/bin/bash',
      TERM: 'xterm-256color',
      LANG: 'C.UTF-8',
      REPRISE_MANAGED_DIR: this.managedDir,
      ...offline(model.url),
      CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
      CLAUDE_CODE_MAX_RETRIES: '0',
    };
  }

  /** Makes a project folder that Claude Code trusts. */
  project(name: string) {
    const folder = join(this.root, 'work', name);
    mkdirSync(folder, { recursive: true });
    const path = join(this.home, '.claude.json');
    const config = JSON.parse(readFileSync(path, 'utf8'));
    config.projects[folder] = { ...config.projects[folder], hasTrustDialogAccepted: true };
    writeJson(path, config);
    return folder;
  }

  /** Replaces a project's shared settings. */
  settings({ cwd }: { cwd: string }, settings: object) {
    writeJson(join(cwd, '.claude', 'settings.json'), settings);
  }

  /** Starts a program with nothing but the lab's environment. A failure is a result, not an exception. */
  run(program: string, args: string[], { cwd = this.home, env, input = '' }: RunOptions = {}) {
    const child = execa(program, args, { cwd, env: { ...this.env, ...env }, extendEnv: false, reject: false });
    if (input !== null) child.stdin.end(input);
    this.#stops.push(() => child.kill('SIGKILL') && child);
    return child;
  }

  claude(args: string[], options?: RunOptions) {
    return this.run('claude', args, options);
  }

  reprise(args: string[], options?: RunOptions) {
    return this.run('node', [REPRISE, ...args], options);
  }

  /** What `reprise list --json` prints for a query. */
  async list(...query: string[]): Promise<Listed[]> {
    const { failed, message, stdout } = await this.reprise(['list', '--json', ...query]);
    if (failed) throw new Error(message);
    return JSON.parse(stdout);
  }

  /** Starts a program, such as `reprise`, on a terminal. */
  terminal(command: string[], { cwd = this.home, env, ...size }: Partial<PtyOptions> = {}) {
    const terminal = new Pty(command, { cwd, env: { ...this.env, ...env }, ...size });
    this.#stops.push(() => terminal.close());
    return terminal;
  }

  /** Starts Claude Code on a terminal and waits for its prompt. */
  async openClaude(args: string[], { cwd }: { cwd: string }) {
    const terminal = this.terminal(['claude', ...args], { cwd });
    await terminal.toShow('❯');
    return terminal;
  }

  /** Types a line into Claude Code. Enter follows the echo, or it would count as part of a paste. */
  async say(terminal: Pty, line: string) {
    await terminal.type(line);
    await terminal.toShow(line);
    await terminal.press('enter');
  }

  /** Has the real Claude Code leave a session of this kind. `told` starts afresh after it. */
  record(kind: Kind, options?: { name?: string | null; cwd?: string }) {
    return record(this, kind, options);
  }

  told() {
    return this.model.told;
  }

  /** How often a counted call has run in that folder. */
  runs({ cwd }: { cwd: string }) {
    return readLines(join(cwd, 'runs.log')).length;
  }

  /** Each firing of the gate in that folder. */
  gateLog({ cwd }: { cwd: string }): { tool: string; id: string; decision: string | null }[] {
    return readRows(join(cwd, 'gate.jsonl'));
  }

  /** Makes a session and the files in its own folder `ms` older, in their rows and on disk. */
  age({ path }: Pick<Session, 'path'>, ms: number) {
    for (const file of [path, ...tree(path.replace(/\.jsonl$/, ''))]) backdate(file, ms);
  }

  /** Has Claude Code run its retention sweep with the settings of `cwd`, and leaves no session behind. */
  async sweep(options?: RunOptions) {
    // Claude Code skips the sweep while this file is fresh, and writes it when a sweep is over.
    const marker = join(this.claudeDir, '.last-cleanup');
    rmSync(marker, { force: true });
    // The sweep starts a few seconds into a run, so the model keeps this one waiting.
    const prompt = 'Wait for the sweep';
    this.model.script({ when: prompt, hang: true });
    const child = this.claude(['-p', '--no-session-persistence', prompt], options);
    await until(() => existsSync(marker));
    child.kill();
    await child;
    this.model.reset();
  }

  async close() {
    await Promise.all(this.#stops.map((stop) => stop()));
    this.model.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
