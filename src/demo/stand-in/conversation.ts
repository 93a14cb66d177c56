import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { textOf } from '../files.ts';
import { slugOf } from '../home.ts';
import type { Call } from '../messages.ts';
import { procStart, writeProcessRecord } from '../process-record.ts';
import type { Row } from '../row-log.ts';
import { blocksOf, parseRows, Transcript } from '../transcript.ts';
import type { Launch } from './launch.ts';
import type { Settings } from './settings.ts';

/** Claude Code gives up on a turn after this many continuations without a reply. */
const MAX_CONTINUATIONS = 2;

/** The session that this process holds, from its start until it exits. */
export class Conversation {
  readonly launch: Launch;
  readonly settings: Settings;
  readonly id: string;
  /** The rows as they were at the start. */
  readonly rows: Row[];
  private readonly path: string;
  private readonly transcript: Transcript;

  constructor(launch: Launch, settings: Settings) {
    this.launch = launch;
    this.settings = settings;
    this.path = locate(launch, join(settings.claudeDir, 'projects'));
    this.id = basename(this.path, '.jsonl');
    const text = textOf(this.path);
    const [cwd, headless] = [process.cwd(), launch.print === true];
    this.rows = parseRows(text);
    this.transcript = Transcript.after(text, { id: this.id, cwd, headless, step: 0, permissionMode: launch.permissionMode });
    if (text && !text.endsWith('\n')) this.transcript.raw('\n');
    if (launch.name) this.transcript.name(launch.name);
    const record = writeProcessRecord(settings.claudeDir, process.pid, {
      sessionId: this.id,
      cwd,
      procStart: procStart(process.pid),
      entrypoint: headless ? 'sdk-cli' : 'cli',
      status: headless ? 'busy' : 'idle',
    });
    onExit((_code, signal) => {
      if (existsSync(this.path)) this.write((t) => (headless && signal === 'SIGINT' ? t.cancel() : t).exit());
      rmSync(record, { force: true });
    });
  }

  /** The deferred call, unless a result or a real prompt has followed its marker. */
  get pending(): Call | undefined {
    let pending: Call | undefined;
    for (const row of this.rows) {
      const marker = row.attachment as { type: string; toolUseID: string; toolName: string; toolInput: Row } | undefined;
      if (marker?.type === 'hook_deferred_tool')
        pending = { id: marker.toolUseID, name: marker.toolName, input: marker.toolInput };
      const ends = (block: Row): boolean => block.type === 'text' || block.tool_use_id === pending?.id;
      if (row.type === 'user' && !row.isMeta && blocksOf(row).some(ends)) pending = undefined;
    }
    return pending;
  }

  /** Whether Claude Code would carry on with the last turn by itself. */
  get continues(): boolean {
    const turns = this.rows.filter((row) => row.type === 'user' || row.type === 'assistant');
    const last = turns.at(-1);
    if (!last || !this.settings.continuesTurns || this.pending) return false;
    const hasFailed = last.isApiErrorMessage === true;
    const isFinished = (last.message as Row | undefined)?.stop_reason === 'end_turn';
    const isCancelled = String(blocksOf(last)[0]?.text).startsWith('[Request interrupted by user');
    const continuations = turns.length - 1 - turns.findLastIndex((row) => !(row.isMeta && row.promptSource === 'system'));
    const age = Date.now() - Date.parse(String(last.timestamp));
    return !isFinished && !isCancelled && continuations < MAX_CONTINUATIONS && age <= this.settings.maxAge(hasFailed);
  }

  /** Appends rows at once, so that a kill loses none. */
  write(more: (transcript: Transcript) => unknown): Row[] {
    more(this.transcript.at(Date.now()));
    const { rows } = this.transcript;
    mkdirSync(dirname(this.path), { recursive: true });
    appendFileSync(this.path, this.transcript.flush(), { mode: 0o600 });
    return rows;
  }
}

// The current folder's copy wins; from anywhere else the id must be unique.
function locate({ resume, sessionId = randomUUID() }: Launch, projects: string): string {
  if (resume?.endsWith('.jsonl') && existsSync(resume)) return resume;
  const here = join(projects, slugOf(process.cwd()), `${resume ?? sessionId}.jsonl`);
  if (resume === undefined || existsSync(here)) return here;
  const [found, second] = readdirSync(projects)
    .map((slug) => join(projects, slug, `${resume}.jsonl`))
    .filter((path) => existsSync(path));
  if (!found || second) throw new Error(`No conversation found with session ID: ${resume}`);
  return found;
}
