import { rmSync } from 'node:fs';
import { ifPresent, ignore, listFolder, statIfPresent } from '../claude/disk.ts';
import { repack, strayFiles, usedBytes, wastefulPacks } from './compaction.ts';
import { type Entry, inOrder, type Scanned } from './entry.ts';
import { readBlocks, writeBlocks } from './index-file.ts';
import { eachPaced } from './pace.ts';
import { plainEntry } from './stored-entry.ts';

const FIRST_SCREEN_ENTRIES = 120;
/** `all` is rewritten once this many entries have changed, and this share of them. */
const MOST_CHANGED = { entries: 50, share: 0.02 };

/**
 * The index, in memory and on disk. `all` holds every entry, starting with a block for the first screen, and is seldom
 * rewritten; `recent` overrides it with those that have changed since. Every entry is checked against its file before use,
 * so whatever mix of the two that concurrent processes leave behind is safe.
 */
export class Cache {
  readonly entries = new Map<string, Entry>();
  readonly folder: string;
  /** Whether scans collect searchable text. */
  withText = true;
  /** The paths whose entries `all` does not hold as they are now. */
  readonly #unsettled = new Set<string>();
  /** The bytes in use of each pack, until an entry changes. */
  #used: Map<string, number> | undefined;
  /** Packs known to hold text that must go. */
  readonly #retired = new Set<string>();
  /** Which writing of the index this process last read or made. */
  #known = '';
  #loaded: 'nothing' | 'newest' | 'all' = 'nothing';
  #unsaved: 'nothing' | 'changes' | 'removals' = 'nothing';

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Something has gone from the store whose text is still on disk here. */
  get holdsRemovedText(): boolean {
    return this.#unsaved === 'removals';
  }

  /** When the index was last written; 0 if never. */
  get savedAt(): number {
    return statIfPresent(`${this.folder}/recent`, ignore)?.mtimeMs ?? 0;
  }

  /** Loads what the first screen is likely to show. */
  loadNewest(): void {
    if (this.#loaded !== 'nothing') return;
    this.#loaded = 'newest';
    this.#readRecent(this.entries);
    const [first = []] = this.#blocks('all');
    addMissing(first, this.entries);
  }

  /** Loads the whole index; later, takes in what other processes have written to it. */
  async loadAll(): Promise<void> {
    if (this.#loaded === 'nothing') this.#readRecent(this.entries);
    if (this.#loaded !== 'all') {
      this.#loaded = 'all';
      await this.#readAll(this.entries);
      if (!this.#isUntouched()) this.dropLostText();
    }
    if (this.#known !== this.#writing()) await this.#merge();
  }

  /** Deletes a pack that could not be read, so that its sessions are scanned again. */
  distrust(pack: string): void {
    if (pack) ifPresent(pack, () => rmSync(`${this.folder}/${pack}`), ignore);
  }

  /** Marks entries whose pack has gone as having no text. */
  dropLostText(): void {
    const packs = new Set(['', ...listFolder(this.folder, ignore).map(({ name }) => name)]);
    if ([...this.#usedBytes().keys()].every((pack) => packs.has(pack))) return;
    for (const entry of [...this.entries.values()].filter(({ text }) => text?.some(([pack]) => !packs.has(pack)))) {
      this.accept({ path: entry.path, entry: { ...plainEntry(entry), text: undefined }, extended: false });
    }
  }

  accept({ path, entry, extended }: Scanned): void {
    if (!extended && !this.entries.get(path)?.unreadable) this.remove(path);
    if (entry) this.entries.set(path, entry);
    else this.entries.delete(path);
    this.#unsettled.add(path);
    this.#used = undefined;
    if (this.#unsaved === 'nothing' && !entry?.unreadable) this.#unsaved = 'changes';
  }

  remove(path: string): void {
    const entry = this.entries.get(path);
    if (!entry) return;
    for (const [pack] of entry.text ?? []) this.#retired.add(pack);
    this.entries.delete(path);
    this.#used = undefined;
    this.#unsaved = 'removals';
  }

  /** Writes what changed, and erases the text of whatever was removed. */
  async save(): Promise<void> {
    if (this.#loaded !== 'all') return;
    await this.loadAll();
    const unsaved = this.#unsaved;
    if (unsaved === 'nothing' && this.#isUntouched()) return;
    this.#unsaved = 'nothing';
    const wasteful = wastefulPacks(this.#usedBytes());
    try {
      if (wasteful.size > 0) {
        await repack(this.entries, wasteful, this.folder);
        this.#used = undefined;
      }
      const retired = new Set([...this.#retired, ...wasteful]);
      this.#retired.clear();
      for (const name of strayFiles(this.#usedBytes(), this.folder, retired)) rmSync(`${this.folder}/${name}`, { force: true });
      if (wasteful.size > 0 || unsaved !== 'nothing') await this.#write(wasteful.size > 0 || unsaved === 'removals');
    } catch (error) {
      // A full disk must not keep a removed session's title here.
      if (unsaved === 'removals') for (const name of ['all', 'recent']) rmSync(`${this.folder}/${name}`, { force: true });
      throw error;
    }
  }

  /** Writing `recent` is the last step of a save, so if no file has come or gone since, the packs need no checking. */
  #isUntouched(): boolean {
    const [folder, recent] = [this.folder, `${this.folder}/recent`].map((path) => statIfPresent(path, ignore));
    return folder !== undefined && recent !== undefined && folder.mtimeMs <= recent.ctimeMs;
  }

  #writing(): string {
    const stats = statIfPresent(`${this.folder}/recent`, ignore);
    return `${stats?.ino} ${stats?.mtimeMs}`;
  }

  /** What a damaged or outdated file holds is unknown, so it is replaced like one that holds a removed session. */
  #blocks(name: string): Generator<Entry[]> {
    return readBlocks(`${this.folder}/${name}`, () => (this.#unsaved = 'removals'));
  }

  #readRecent(into: Map<string, Entry>): void {
    this.#known = this.#writing();
    for (const entry of [...this.#blocks('recent')].flat()) {
      into.set(entry.path, entry);
      this.#unsettled.add(entry.path);
    }
  }

  async #readAll(into: Map<string, Entry>): Promise<void> {
    await eachPaced(this.#blocks('all'), (block) => addMissing(block, into));
    this.#used = undefined;
  }

  /** Without this, a process that has been open for days would write back what others purged, and discard what they indexed. */
  async #merge(): Promise<void> {
    const theirs = new Map<string, Entry>();
    this.#readRecent(theirs);
    await this.#readAll(theirs);
    await eachPaced(new Set([...this.entries.keys(), ...theirs.keys()]), (path) => {
      const [own, other] = [this.entries.get(path), theirs.get(path)];
      const isNewer = own && (!other || own.ctime > other.ctime || (own.ctime === other.ctime && own.text && !other.text));
      if (isNewer) this.#unsettled.add(path);
      else if (other) this.entries.set(path, other);
      if (!(own && other) && !statIfPresent(path, ignore)) this.remove(path);
    });
    this.#used = undefined;
    this.dropLostText();
  }

  #usedBytes(): Map<string, number> {
    this.#used ??= usedBytes(this.entries);
    return this.#used;
  }

  async #write(everything: boolean): Promise<void> {
    if (everything || this.#unsettled.size > Math.max(MOST_CHANGED.entries, MOST_CHANGED.share * this.entries.size)) {
      this.#unsettled.clear();
      await writeBlocks(`${this.folder}/all`, ...firstScreenAndRest(storable([...this.entries.values()])));
    }
    await writeBlocks(`${this.folder}/recent`, storable([...this.#unsettled].flatMap((path) => this.entries.get(path) ?? [])));
    this.#known = this.#writing();
  }
}

function addMissing(entries: Entry[], into: Map<string, Entry>): void {
  entries.forEach((entry) => void (into.has(entry.path) || into.set(entry.path, entry)));
}

/** A file that could not be read is tried again next time, and so is text that could not be written. */
function storable(entries: Entry[]): Entry[] {
  return entries
    .filter(({ unreadable }) => !unreadable)
    .map((entry) => (entry.text?.some(([pack]) => !pack) ? { ...plainEntry(entry), text: undefined } : entry));
}

/** Headless runs are mostly hidden from the first screen, so they do not use up its share. */
function firstScreenAndRest(entries: Entry[]): [Entry[], Entry[]] {
  const [first, rest]: [Entry[], Entry[]] = [[], []];
  let shown = 0;
  inOrder(entries).forEach((entry, rank) => {
    const { hasConversation, headless, tail } = entry.facts;
    const visible = hasConversation && (!headless || tail.ending !== 'idle');
    ((visible && shown++ < FIRST_SCREEN_ENTRIES) || rank < FIRST_SCREEN_ENTRIES ? first : rest).push(entry);
  });
  return [first, rest];
}
