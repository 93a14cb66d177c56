import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { readRows } from './files.ts';
import type { Lab, RunOptions } from './lab.ts';
import type { Call, Step } from './model.ts';
import { type GateRule, gate } from './tools.ts';
import { until } from './until.ts';

const STREAM = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];

type Turn = { replies?: Step[]; flags?: string[]; env?: RunOptions['env'] };

/** The moves from which each kind of session is made. */
export class Recorder {
  readonly id = randomUUID();
  readonly lab: Lab;
  readonly cwd: string;
  readonly name: string | null;
  readonly path: string;

  constructor(lab: Lab, cwd: string, name: string | null) {
    this.lab = lab;
    this.cwd = cwd;
    this.name = name;
    this.path = join(lab.claudeDir, 'projects', cwd.replace(/[^A-Za-z0-9]/g, '-'), `${this.id}.jsonl`);
  }

  /** The flags that start this session, or resume it once it exists. */
  get identity() {
    if (this.rows().length > 0) return ['--resume', this.id];
    return ['--session-id', this.id, ...(this.name === null ? [] : [`--name=${this.name}`])];
  }

  rows() {
    return readRows(this.path);
  }

  has(type: string) {
    return this.rows().some((row) => row.type === type);
  }

  /** The newest call that a hook deferred, pending or not. */
  deferredCall(): string | undefined {
    return this.rows().findLast((row) => row.attachment?.type === 'hook_deferred_tool')?.attachment.toolUseID;
  }

  /** Starts a headless turn; with no prompt it only resumes. */
  start(prompt: string | null, { replies = [], flags = [], env }: Turn = {}) {
    this.lab.model.script(...replies);
    const input = prompt === null ? '' : `${JSON.stringify({ type: 'user', message: { role: 'user', content: prompt } })}\n`;
    return this.lab.claude(['-p', ...this.identity, ...STREAM, ...flags], { cwd: this.cwd, env, input });
  }

  /** Runs a headless turn, whose last result must have these fields. */
  async finish(prompt: string | null, turn?: Turn, expected: object = { is_error: false }) {
    const { stdout, stderr } = await this.start(prompt, turn);
    const result = stdout
      .split('\n')
      .map((line) => JSON.parse(line || '{}'))
      .findLast(({ type }) => type === 'result');
    if (Object.entries(expected).some(([key, value]) => result?.[key] !== value)) {
      throw new Error(`Claude Code should have ended with ${JSON.stringify(expected)}, not ${JSON.stringify(result)}\n${stderr}`);
    }
  }

  /** Signals a headless turn once `ready` holds. */
  async cutOff(signal: NodeJS.Signals, prompt: string, turn: Turn, ready: () => unknown) {
    const child = this.start(prompt, turn);
    await until(ready);
    child.kill(signal);
    await child;
  }

  /** Signals a turn that is waiting for the model's first reply. */
  cutOffWaiting(signal: NodeJS.Signals) {
    return this.cutOff(
      signal,
      'Summarise the logs',
      { replies: [{ hang: true }] },
      () => this.lab.told().length > 0 && this.has('user'),
    );
  }

  /** Opens the session in a terminal and has one exchange there. */
  async chat() {
    const terminal = await this.lab.openClaude(this.identity, this);
    await this.lab.say(terminal, 'Hello from a terminal');
    await terminal.toShow('Done.');
    await until(() => this.has('user') && this.has('assistant'));
    return terminal;
  }

  /** Has the project's gate defer a call. */
  defer(rule: GateRule, call: Call, flags: string[] = []) {
    this.lab.settings(this, gate(rule, call.name));
    return this.endDeferred([{ calls: [call] }], flags);
  }

  endDeferred(replies: Step[], flags: string[] = []) {
    return this.finish('Do the next step', { replies, flags }, { stop_reason: 'tool_deferred' });
  }
}
