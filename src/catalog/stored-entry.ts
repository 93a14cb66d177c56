import type { Facts, Tail } from '../session/facts.ts';
import type { Entry } from './entry.ts';
import type { Segment } from './packs.ts';
import { Table, TableWriter } from './table.ts';

// An entry from the index is a read-only view of its row, because making ten thousand objects takes longer than the rest
// of a run. Its fields are getters: to copy one, or its facts, use `plainEntry`.

/** The `rare` fields of an object share one cell, as JSON. */
type Kind = 'number' | 'string' | 'word' | 'flag' | 'rare';

// biome-ignore format: a table reads better packed
const ENTRY: Record<Exclude<keyof Entry, 'path' | 'facts' | 'text'>, Kind> = {
  filedIn: 'word', size: 'number', mtime: 'number', ctime: 'number', ino: 'number', born: 'number', offset: 'number',
  fingerprint: 'number', labels: 'string', lineage: 'number', end: 'rare', unsettled: 'rare', unreadable: 'rare',
};
// biome-ignore format: a table reads better packed
const FACTS: Record<Exclude<keyof Facts, 'tail'>, Kind> = {
  turns: 'number', opened: 'flag', hasConversation: 'flag', headless: 'flag', inTerminal: 'flag', createdAt: 'number',
  firstUuid: 'string', lastPromptAt: 'number', permissionMode: 'word', name: 'string', generatedTitle: 'string',
  opening: 'string', openingRank: 'number', cwd: 'word', parentId: 'rare', summaries: 'rare', summary: 'rare',
  misfiled: 'rare', relocatedCwd: 'rare', worktree: 'rare', worktreeOrigin: 'rare', pullRequests: 'rare',
  damagedRows: 'rare', zeroed: 'rare', stalledAgents: 'rare',
};
// biome-ignore format: a table reads better packed
const TAIL: Record<keyof Tail, Kind> = {
  ending: 'word', updatedAt: 'number', repliedAt: 'number', exitedAt: 'number', lastUuid: 'string', gitBranch: 'word',
  model: 'word', contextTokens: 'number', unclosed: 'flag', error: 'rare', openCalls: 'rare', pending: 'rare',
  deferral: 'rare', retries: 'rare', stoppedBySystem: 'rare',
};

const SEGMENT_CELLS = 5;

/** The fields that have a cell each, and those that share the cell after them. */
interface Layout {
  own: { name: string; kind: Exclude<Kind, 'rare'> }[];
  rare: string[];
}

const LAYOUTS = { entry: layoutOf(ENTRY), facts: layoutOf(FACTS), tail: layoutOf(TAIL) };

/** A row is the cells of the entry, of its facts and of their tail, then its path, a count of segments, and those. */
const PATH_CELL = Object.values(LAYOUTS).reduce((cells, { own }) => cells + own.length + 1, 0);
const TEXT_CELL = PATH_CELL + 1;

export function storeEntries(entries: Entry[]): Buffer {
  const table = new TableWriter();
  for (const entry of entries) {
    const { facts, text } = entry;
    storeFields(table, entry, LAYOUTS.entry);
    storeFields(table, facts, LAYOUTS.facts);
    storeFields(table, facts.tail, LAYOUTS.tail);
    table.string(entry.path);
    table.number(text?.length);
    for (const [pack, ...numbers] of text ?? []) {
      table.word(pack);
      for (const number of numbers) table.number(number);
    }
  }
  return table.bytes();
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

function layoutOf(fields: Record<string, Kind>): Layout {
  return {
    own: Object.entries(fields).flatMap(([name, kind]) => (kind === 'rare' ? [] : { name, kind })),
    rare: Object.keys(fields).filter((name) => fields[name] === 'rare'),
  };
}

function storeFields(table: TableWriter, source: object, { own, rare }: Layout): void {
  const values = source as Record<string, never>;
  own.forEach(({ name, kind }) => void (kind === 'flag' ? table.number(values[name] && 1) : table[kind](values[name])));
  const present = rare.filter((name) => values[name] !== undefined);
  table.string(present.length > 0 ? JSON.stringify(Object.fromEntries(present.map((name) => [name, values[name]]))) : undefined);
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
        table.wordAt(at),
        table.numberAt(at + 1),
        table.numberAt(at + 2),
        table.numberAt(at + 3),
        table.numberAt(at + 4),
      ];
    }
    return segments;
  }
}

addGetters();

function addGetters(): void {
  let cell = 0;
  for (const { own, rare } of Object.values(LAYOUTS)) {
    for (const { name, kind } of own) Object.defineProperty(View.prototype, name, { get: getter(name, kind, cell++) });
    for (const name of rare) Object.defineProperty(View.prototype, name, { get: getter(name, 'rare', cell) });
    cell++;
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
    word(this: View) {
      return this.table.wordAt(this.at + cell);
    },
    flag(this: View) {
      return this.table.has(this.at + cell) || undefined;
    },
    rare(this: View) {
      return this.table.objectAt(this.at + cell)?.[name];
    },
  }[kind];
}
