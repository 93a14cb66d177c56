import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, statSync, utimesSync } from 'node:fs';
import type { Socket } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { put } from './files.ts';
import { procStart, writeProcessRecord } from './process-record.ts';
import { apiId, type Row } from './row-log.ts';
import { parseRows, Transcript } from './transcript.ts';

interface Place {
  claudeDir: string;
  tmp: string;
}

/** One session on disk, and everything that can be put around it. */
export class SessionFile {
  readonly id: string;
  readonly path: string;
  readonly cwd: string;
  /** The folder beside the transcript, for subagents and tool results. */
  readonly folder: string;
  /** The process named by the newest `live()` or `dead()`. */
  pid: number | undefined;
  private readonly place: Place;
  private holder: ChildProcess | undefined;

  constructor(place: Place, path: string, cwd: string) {
    this.place = place;
    this.path = path;
    this.cwd = cwd;
    this.id = basename(path, '.jsonl');
    this.folder = join(dirname(path), this.id);
  }

  /** The id of the newest tool call. */
  get callId(): string | undefined {
    return Transcript.after(this.text()).calls.at(-1)?.id;
  }

  text(): string {
    return readFileSync(this.path, 'utf8');
  }

  rows(): Row[] {
    return parseRows(this.text());
  }

  /** Appends rows, the newest of them dated now. */
  append(more: (transcript: Transcript) => unknown): this {
    const transcript = Transcript.after(this.text(), { id: this.id, step: 1 });
    more(transcript);
    appendFileSync(this.path, transcript.endAt(Date.now()).toString());
    return this;
  }

  /** Sets the modification time, which the retention sweep goes by. */
  touch(time: Date | number): this {
    utimesSync(this.path, new Date(time), new Date(time));
    return this;
  }

  /** Adds a turn that starts a background agent, and that agent's files. The session keeps its age. Returns the agent's id. */
  subagent(ending: 'finished' | 'stalled' | 'orphaned', description = 'Search the logs'): string {
    const { mtimeMs } = statSync(this.path);
    const [agentId, toolUseId] = [apiId('a').slice(0, 17), apiId('toolu_')];
    const clock = { id: this.id, cwd: this.cwd, at: mtimeMs, step: 1 };
    const agent = new Transcript({ ...clock, agentId }).prompt(description);
    const parent = Transcript.after(this.text(), clock)
      .call('Agent', { description, prompt: description, subagent_type: 'general-purpose' }, toolUseId)
      .result([{ type: 'text', text: `Async agent launched successfully.\nagentId: ${agentId}` }], {
        details: { isAsync: true, status: 'async_launched', agentId, description },
      })
      .reply('An agent is working on that in the background.');
    if (ending === 'finished') {
      agent.reply('Nothing unusual.');
      parent
        .taskNotification(agentId, toolUseId, 'completed', `Agent "${description}" completed`)
        .reply('The agent has finished.');
    } else if (ending === 'stalled') {
      agent.user([{ type: 'text', text: '[Request interrupted by user]' }], { interruptedBySystem: true });
      const summary = `Agent "${description}" failed: Agent stalled: no progress for 600s (stream watchdog did not recover)`;
      parent.taskNotification(agentId, toolUseId, 'failed', summary).reply('The agent stalled before it could report.');
    }
    const base = join(this.folder, 'subagents', `agent-${agentId}`);
    const finished = ending !== 'orphaned' || undefined;
    put(`${base}.meta.json`, { agentType: 'general-purpose', description, toolUseId, requestShape: 'background', finished });
    utimesSync(put(`${base}.jsonl`, agent.toString()), new Date(mtimeMs), new Date(mtimeMs));
    appendFileSync(this.path, parent.exit().toString());
    this.touch(mtimeMs);
    return agentId;
  }

  /** Writes a file in each place where Claude Code keeps something for one session. Returns their paths. */
  sideFiles(bytes = 64): string[] {
    const { claudeDir, tmp } = this.place;
    return [
      join(this.folder, 'tool-results/output.txt'),
      join(claudeDir, 'file-history', this.id, '5d41402abc4b2a76@v1'),
      join(claudeDir, 'tasks', this.id, '1.json'),
      join(claudeDir, 'session-env', this.id, 'hook-0.sh'),
      join(claudeDir, 'debug', `${this.id}.txt`),
      join(tmp, `claude-${process.getuid?.()}`, basename(dirname(this.path)), this.id, 'tasks/shell.output'),
    ].map((path) => put(path, Buffer.alloc(bytes, `${basename(path)}\n`)));
  }

  /** Starts a real process that holds the session. It reads a pipe from this one, so it cannot outlive it. */
  live(fields: Row = {}): this {
    this.holder?.kill();
    this.holder = spawn('/bin/cat', { stdio: ['pipe', 'ignore', 'ignore'], env: {} });
    this.holder.unref();
    (this.holder.stdin as Socket).unref();
    const pid = this.holder.pid as number;
    return this.record(pid, { procStart: procStart(pid), ...fields });
  }

  /** Held by a process that is stopped at a prompt. */
  waiting(waitingFor = 'permission prompt'): this {
    return this.live({ status: 'waiting', waitingFor });
  }

  /** Leaves the record of a process that died without exiting. */
  dead(fields: Row = {}): this {
    const at = Math.round(statSync(this.path).mtimeMs);
    const times = { startedAt: at - 600_000, updatedAt: at, statusUpdatedAt: at };
    return this.record(spawnSync('/bin/sh', ['-c', ':']).pid, { procStart: '1', ...times, ...fields });
  }

  /** Kills the process that `live()` started. Its record stays, as after a crash. */
  async kill(): Promise<void> {
    const { holder } = this;
    this.holder = undefined;
    if (!holder?.kill('SIGKILL')) return;
    holder.ref();
    await once(holder, 'exit');
  }

  private record(pid: number, fields: Row): this {
    this.pid = pid;
    writeProcessRecord(this.place.claudeDir, pid, { sessionId: this.id, cwd: this.cwd, ...fields });
    return this;
  }
}
