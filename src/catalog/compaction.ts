import { ignore, listFolder } from '../claude/disk.ts';
import { isAbandoned, makerOf } from '../vault/atomic.ts';
import type { Entry } from './entry.ts';
import { eachPaced } from './pace.ts';
import { PACK_EXTENSION, PART, PackReader, PackWriter, type Parts, packBytes, type Segment, segmentBytes } from './packs.ts';
import { plainEntry } from './stored-entry.ts';

const SMALL_PACK = 2 ** 17;
const MOST_SMALL_PACKS = 48;
const LARGEST_MERGED_SEGMENT = 2 ** 20;

/** The packs worth rewriting: those that hold text which no entry names any more, and small ones once they are many. */
export function wastefulPacks(used: Map<string, number>): Set<string> {
  const small = [...used.keys()].filter((pack) => packBytes(pack) < SMALL_PACK);
  const holed = [...used].filter(([pack, bytes]) => bytes < packBytes(pack)).map(([pack]) => pack);
  return new Set([...holed, ...(small.length > MOST_SMALL_PACKS ? small : [])]);
}

/** Copies the text that entries have in these packs to new ones, joining neighbouring segments. */
export async function repack(entries: Map<string, Entry>, packs: Set<string>, folder: string): Promise<void> {
  const [reader, writer] = [new PackReader(folder), new PackWriter(folder)];
  const moved = new Map<Entry, Segment[] | undefined>();
  const affected = [...entries.values()].filter(({ text }) => text?.some(([pack]) => packs.has(pack)));
  await eachPaced(affected, (entry) => moved.set(entry, moveSegments(entry.text ?? [], packs, reader, writer)));
  reader.close();
  writer.flush();
  for (const [entry, text] of moved) {
    if (entries.get(entry.path) === entry) entries.set(entry.path, { ...plainEntry(entry), text });
  }
}

/** Packs that no entry names, and temporary files, unless another live process may still be working on them. */
export function strayFiles(used: Map<string, number>, folder: string, retired: Set<string>): string[] {
  return listFolder(folder, ignore)
    .map(({ name }) => name)
    .filter((name) => (name.endsWith(PACK_EXTENSION) || name.endsWith('.tmp')) && !used.has(name))
    .filter((name) => retired.has(name) || makerOf(name) === process.pid || isAbandoned(name));
}

/** Undefined if any of the text cannot be read. */
function moveSegments(segments: Segment[], packs: Set<string>, reader: PackReader, writer: PackWriter): Segment[] | undefined {
  const result: Segment[] = [];
  let [run, bytes]: [Buffer[][], number] = [[], 0];
  const finishRun = (): void => {
    if (run.length > 0)
      result.push(
        writer.add(Object.values(PART).map((part) => Buffer.concat(run.map((parts) => parts[part] as Buffer))) as Parts),
      );
    [run, bytes] = [[], 0];
  };
  for (const segment of segments) {
    const parts = packs.has(segment[0]) ? copyParts(segment, reader) : undefined;
    if (!parts && packs.has(segment[0])) return undefined;
    if (!parts || bytes + segmentBytes(segment) > LARGEST_MERGED_SEGMENT) finishRun();
    if (parts) run.push(parts);
    else result.push(segment);
    bytes += parts ? segmentBytes(segment) : 0;
  }
  finishRun();
  return result;
}

function copyParts(segment: Segment, reader: PackReader): Buffer[] | undefined {
  const parts = Object.values(PART).map((part) => {
    const bytes = reader.read(segment, part);
    return bytes && Buffer.from(bytes);
  });
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

/** How much of each pack the entries name. */
export function usedBytes(entries: Map<string, Entry>): Map<string, number> {
  const used = new Map<string, number>();
  const count = (segment: Segment): unknown => used.set(segment[0], (used.get(segment[0]) ?? 0) + segmentBytes(segment));
  entries.forEach(({ text }) => void text?.forEach(count));
  return used;
}
