import type { Facts, Tail } from '../session/facts.ts';
import type { Entry } from './entry.ts';
import type { Segment } from './packs.ts';
import { Table, tableBytes } from './table.ts';

// An entry from the index is a read-only view of its row, because making ten thousand objects takes longer than the rest
// of a run. Its fields are getters: to copy one, or its facts, use `plainEntry`.

/** The `rare` fields of an object share one cell, as JSON. */
type Kind = 'number' | 'string' | 'flag' | 'rare';

// biome-ignore format: a table reads better packed
const ENTRY: Record<Exclude<keyof Entry, 'facts' | 'text'>, Kind> = {
  path: 'string', size: 'number', mtime: 'number', ctime: 'number', ino: 'number', born: 'number', offset: 'number',
  fingerprint: 'number', end: 'rare', unsettled: 'rare', error: 'rare',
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

/** A row is the cells of the entry, of its facts and of their tail, then a count of segments, then those. */
const ENTRY_CELLS = cellsOf({}, ENTRY).length;
const FACTS_CELLS = cellsOf({}, FACTS).length;
const TEXT_CELL = ENTRY_CELLS + FACTS_CELLS + cellsOf({}, TAIL).length;

export function storeEntries(entries: Entry[]): Buffer {
  return tableBytes(
    entries.flatMap((entry) => {
      const { facts, text } = entry;
      return [
        ...cellsOf(entry, ENTRY),
        ...cellsOf(facts, FACTS),
        ...cellsOf(facts.tail, TAIL),
        text?.length,
        ...(text?.flat() ?? []),
      ];
    }),
  );
}

export function storedEntries(bytes: Buffer): Entry[] {
  const table = new Table(bytes);
  const entries: unknown[] = [];
  for (let at = 0; at < table.numbers.length; at += TEXT_CELL + 1 + SEGMENT_CELLS * (table.numbers[at + TEXT_CELL] || 0)) {
    entries.push(new EntryView(table, at));
  }
  return entries as Entry[];
}

/** An ordinary object, which can be changed, spread or sent to a worker. */
export function plainEntry(entry: Entry): Entry {
  return entry instanceof EntryView ? JSON.parse(JSON.stringify(entry)) : entry;
}

function cellsOf(source: object, fields: Record<string, Kind>): (string | number | undefined)[] {
  const cells: (string | number | undefined)[] = [undefined];
  let rare: Record<string, unknown> | undefined;
  for (const name in fields) {
    const value = (source as Record<string, string | number | undefined>)[name];
    if (fields[name] !== 'rare') cells.push(fields[name] === 'flag' ? Number(value) : value);
    else if (value !== undefined) rare = { ...rare, [name]: value };
  }
  cells[0] = rare && JSON.stringify(rare);
  return cells;
}

/** Its fields are only declared, since a constructor that assigns them is quicker than one that defines them first. */
class View {
  declare readonly table: Table;
  declare readonly at: number;
  declare rare: Record<string, unknown> | undefined;

  constructor(table: Table, at: number) {
    this.table = table;
    this.at = at;
    this.rare = undefined;
  }
}

class TailView extends View {}

class FactsView extends View {
  declare readonly tail: TailView;
  constructor(table: Table, at: number) {
    super(table, at);
    this.tail = new TailView(table, at + FACTS_CELLS);
  }
}

class EntryView extends View {
  get facts(): FactsView {
    return new FactsView(this.table, this.at + ENTRY_CELLS);
  }

  get text(): Segment[] | undefined {
    const { numbers } = this.table;
    const count = numbers[this.at + TEXT_CELL] as number;
    const segments = Number.isNaN(count) ? undefined : [];
    for (let index = 0, at = this.at + TEXT_CELL + 1; index < count; index++, at += SEGMENT_CELLS) {
      (segments as unknown[]).push([this.table.stringAt(at), numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4]]);
    }
    return segments;
  }
}

addGetters(EntryView, ENTRY, ['facts', 'text']);
addGetters(FactsView, FACTS, ['tail']);
addGetters(TailView, TAIL, []);

function addGetters({ prototype }: typeof View, fields: Record<string, Kind>, others: string[]): void {
  let cell = 0;
  for (const [name, kind] of Object.entries(fields)) {
    Object.defineProperty(prototype, name, { get: getter(name, kind, kind === 'rare' ? 0 : ++cell) });
  }
  Object.defineProperty(prototype, 'toJSON', {
    value() {
      return Object.fromEntries([...Object.keys(fields), ...others].map((name) => [name, this[name]]));
    },
  });
}

function getter(name: string, kind: Kind, cell: number): (this: View) => unknown {
  return {
    number(this: View) {
      const value = this.table.numbers[this.at + cell];
      return Number.isNaN(value) ? undefined : value;
    },
    string(this: View) {
      return this.table.stringAt(this.at + cell);
    },
    flag(this: View) {
      return this.table.numbers[this.at + cell] === 1 || undefined;
    },
    rare(this: View) {
      if (Number.isNaN(this.table.numbers[this.at])) return undefined;
      this.rare ??= JSON.parse(this.table.stringAt(this.at) as string);
      return this.rare?.[name];
    },
  }[kind];
}
