import { randomBytes, randomUUID } from 'node:crypto';

export const CLAUDE_VERSION = '2.1.358';
const STEP_MS = 1000;

export type Row = Record<string, unknown>;

export interface LogOptions {
  id?: string;
  cwd?: string;
  /** When the first row is written. */
  at?: Date | number | string;
  /** Milliseconds from one row to the next. */
  step?: number;
  gitBranch?: string;
  headless?: boolean;
  version?: string;
  model?: string;
  /** Context tokens that replies report. */
  tokens?: number;
  permissionMode?: string;
  /** Makes this a subagent's log. */
  agentId?: string;
}

/** An id such as `toolu_…` or `msg_…`. */
export function apiId(prefix: string): string {
  return `${prefix}${randomBytes(12).toString('hex')}`;
}

/** What every transcript row shares: the clock, the chain of parents and the closing fields, in Claude Code's key order. */
export class RowLog {
  readonly id: string;
  /** The uuid of the newest chained row. */
  leaf: string | null = null;
  protected readonly options: LogOptions;
  protected readonly entries: (Row | string)[] = [];
  protected clock: number;
  private clockWasSet: boolean;
  private newestTurnAt: number | undefined;

  constructor(options: LogOptions = {}) {
    this.id = options.id ?? randomUUID();
    this.options = { ...options };
    this.clock = new Date(options.at ?? Date.now()).getTime();
    this.clockWasSet = options.at !== undefined;
  }

  /** The rows added so far, without raw text. */
  get rows(): Row[] {
    return this.entries.filter((entry) => typeof entry !== 'string');
  }

  /** Changes what later rows say, such as `cwd`, `gitBranch`, `tokens` or `permissionMode`. */
  set(options: Omit<LogOptions, 'id' | 'at'>): this {
    Object.assign(this.options, options);
    return this;
  }

  /** Sets the time of the next row. */
  at(time: Date | number | string): this {
    this.clock = new Date(time).getTime();
    this.clockWasSet = true;
    return this;
  }

  wait(ms: number): this {
    this.clock += ms;
    return this;
  }

  /** Moves every row so that the newest conversation row falls at `time`, unless the clock was set by hand. */
  endAt(time: number): this {
    if (this.clockWasSet) return this;
    const shift = time - (this.newestTurnAt ?? this.clock);
    for (const row of this.rows) {
      const stamped = Date.parse(String(row.timestamp));
      if (!Number.isNaN(stamped)) row.timestamp = new Date(stamped + shift).toISOString();
      for (const key of ['sentAtMs', 'startTime']) if (typeof row[key] === 'number') row[key] += shift;
    }
    this.newestTurnAt = time;
    return this.wait(shift);
  }

  /** Adds a row exactly as given. */
  row(row: object): this {
    this.entries.push({ ...row });
    return this;
  }

  /** Adds text exactly as given, with no line break of its own. */
  raw(text: string): this {
    this.entries.push(text);
    return this;
  }

  /** Adds a row to the chain: `head` goes before its uuid and timestamp, `tail` after them. */
  link(head: Row, tail: Row = {}): this {
    const { agentId, headless, cwd = '/src/app', version = CLAUDE_VERSION, gitBranch = 'main' } = this.options;
    const uuid = randomUUID();
    this.row({
      parentUuid: this.leaf,
      isSidechain: agentId !== undefined,
      agentId,
      ...head,
      uuid,
      timestamp: this.timestamp(),
      ...tail,
      userType: 'external',
      entrypoint: headless ? 'sdk-cli' : 'cli',
      cwd,
      sessionId: this.id,
      version,
      gitBranch,
    });
    this.leaf = uuid;
    if (head.type !== 'system') this.newestTurnAt = this.clock;
    return this.wait(this.options.step ?? STEP_MS);
  }

  attachment(attachment: Row): this {
    return this.link({ attachment, type: 'attachment' });
  }

  /** Adds a bookkeeping row, which names the session and is outside the chain. */
  note(type: string, fields: Row): this {
    return this.row({ type, ...fields, sessionId: this.id });
  }

  /** The text so far, which is then forgotten, so that a growing file gets each row once. */
  flush(): string {
    const text = this.toString();
    this.entries.length = 0;
    return text;
  }

  toString(): string {
    return this.entries.map((entry) => (typeof entry === 'string' ? entry : `${JSON.stringify(entry)}\n`)).join('');
  }

  protected timestamp(): string {
    return new Date(this.clock).toISOString();
  }
}
