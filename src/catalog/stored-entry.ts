import type { Facts, Tail } from '../session/facts.ts';
import type { Entry } from './entry.ts';
import type { Segment } from './packs.ts';
import { type Cell, Table, tableBytes } from './table.ts';

// An entry from the index is a read-only view of its row, because making ten thousand objects takes longer than the rest
// of a run. Its fields are getters: to copy one, or its facts, use `plainEntry`.

/** The `rare` fields of an object share one cell, as JSON. */
type Kind = 'number' | 'string' | 'flag' | 'rare';

// biome-ignore format: a table reads better packed
const ENTRY: Record<Exclude<keyof Entry, 'path' | 'facts' | 'text'>, Kind> = {
  filedIn: 'string', size: 'number', mtime: 'number', ctime: 'number', ino: 'number', born: 'number', offset: 'number',
  fingerprint: 'number', labels: 'string', lineage: 'number', end: 'rare', unsettled: 'rare', unreadable: 'rare',
};
// biome-ignore format: a table reads better packed
const FACTS: Record<Exclude<keyof Facts, 'tail'>, Kind> = {
  turns: 'number', opened: 'flag', hasConversation: 'flag', headless: 'flag', inTerminal: 'flag', createdAt: 'number',
  firstUuid: 'string', lastPromptAt: 'number', permissionMode: 'string', name: 'string', generatedTitle: 'string',
  opening: 'string', openingRank: 'number', cwd: 'string', parentId: 'rare', summaries: 'rare', summary: 'rare',
  misfiled: 'rare', relocatedCwd: 'rare', worktree: 'rare', worktreeOrigin: 'rare', pullRequests: 'rare',
  damagedRows: 'rare', zeroed: 'rare', stalledAgents: 'rare',
};
// biome-ignore format: a table reads better packed
const TAIL: Record<keyof Tail, Kind> = {
  ending: 'string', updatedAt: 'number', repliedAt: 'number', exitedAt: 'number', lastUuid: 'string', gitBranch: 'string',
  model: 'string', contextTokens: 'number', unclosed: 'flag', error: 'rare', openCalls: 'rare', pending: 'rare',
  deferral: 'rare', retries: 'rare', stoppedBySystem: 'rare',
};

const SEGMENT_CELLS = 5;

/** A row is the cells of the entry, of its facts and of their tail, then its path, a count of segments, and those. */
const ENTRY_CELLS = cellsOf({}, ENTRY).length;
const FACTS_CELLS = cellsOf({}, FACTS).length;
const PATH_CELL = ENTRY_CELLS + FACTS_CELLS + cellsOf({}, TAIL).length;
const TEXT_CELL = PATH_CELL + 1;

export function storeEntries(entries: Entry[]): Buffer {
  return tableBytes(
    entries.flatMap((entry) => {
      const { facts, text } = entry;
      return [
        ...cellsOf(entry, ENTRY),
        ...cellsOf(facts, FACTS),
        ...cellsOf(facts.tail, TAIL),
        entry.path,
        text?.length,
        ...(text?.flat() ?? []),
      ];
    }),
  );
}

export function storedEntries(bytes: Buffer): Entry[] {
  const table = new Table(bytes);
  const entries: unknown[] = [];
  for (let at = 0; at < table.cells.length; at += TEXT_CELL + 1 + SEGMENT_CELLS * (table.numberAt(at + TEXT_CELL) ?? 0)) {
    entries.push(new View(table, at));
  }
  return entries as Entry[];
}

/** An ordinary object, which can be changed, spread or sent to a worker. */
export function plainEntry(entry: Entry): Entry {
  if (!(entry instanceof View)) return entry;
  return JSON.parse(JSON.stringify({ ...fieldsOf(entry, ENTRY), path: entry.path, facts: entry.facts, text: entry.text }));
}

/** Quicker than reading `text`, which makes a list. */
export function lacksText(entry: Entry): boolean {
  return entry instanceof View ? !entry.table.has(entry.at + TEXT_CELL) : !entry.text;
}

function fieldsOf(view: object, fields: Record<string, Kind>): object {
  return Object.fromEntries(Object.keys(fields).map((name) => [name, Reflect.get(view, name)]));
}

function cellsOf(source: object, fields: Record<string, Kind>): Cell[] {
  const cells: Cell[] = [undefined];
  let rare: Record<string, unknown> | undefined;
  for (const name in fields) {
    const value = (source as Record<string, Cell>)[name];
    if (fields[name] !== 'rare') cells.push(fields[name] === 'flag' && value ? 1 : value);
    else if (value !== undefined) rare = { ...rare, [name]: value };
  }
  cells[0] = rare && JSON.stringify(rare);
  return cells;
}

/**
 * One object serves as an entry, its facts and their tail, so no two of those may have a field of the same name. Its own fields
 * are only declared, since a constructor that assigns them is quicker than one that defines them first.
 */
class View {
  declare readonly table: Table;
  declare readonly at: number;
  /** Made once, since V8 keeps a string's hash with it. */
  declare readonly path: string;

  constructor(table: Table, at: number) {
    this.table = table;
    this.at = at;
    this.path = table.stringAt(at + PATH_CELL) as string;
  }

  get facts(): this {
    return this;
  }

  get tail(): this {
    return this;
  }

  /** It leaves the catalog only as a session's facts. */
  toJSON(): object {
    return { ...fieldsOf(this, FACTS), tail: fieldsOf(this, TAIL) };
  }

  get text(): Segment[] | undefined {
    const { table } = this;
    const count = table.numberAt(this.at + TEXT_CELL);
    if (count === undefined) return undefined;
    const segments = new Array(count);
    for (let index = 0, at = this.at + TEXT_CELL + 1; index < count; index++, at += SEGMENT_CELLS) {
      segments[index] = [
        table.stringAt(at),
        table.numberAt(at + 1),
        table.numberAt(at + 2),
        table.numberAt(at + 3),
        table.numberAt(at + 4),
      ];
    }
    return segments;
  }
}

addGetters(ENTRY, 0);
addGetters(FACTS, ENTRY_CELLS);
addGetters(TAIL, ENTRY_CELLS + FACTS_CELLS);

function addGetters(fields: Record<string, Kind>, first: number): void {
  let cell = first;
  for (const [name, kind] of Object.entries(fields)) {
    Object.defineProperty(View.prototype, name, { get: getter(name, kind, kind === 'rare' ? first : ++cell) });
  }
}

function getter(name: string, kind: Kind, cell: number): (this: View) => unknown {
  return {
    number(this: View) {
      return this.table.numberAt(this.at + cell);
    },
    string(this: View) {
      return this.table.stringAt(this.at + cell);
    },
    flag(this: View) {
      return this.table.has(this.at + cell) || undefined;
    },
    rare(this: View) {
      return this.table.objectAt(this.at + cell)?.[name];
    },
  }[kind];
}
