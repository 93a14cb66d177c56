import { basename, join, relative } from 'node:path';
import * as v from 'valibot';
import { ifPresent, listFolder, type Report } from '../../claude/disk.ts';
import { Failure } from '../../session/failure.ts';
import { readDocument, writeDocument } from '../document.ts';
import type { Vault } from '../vault.ts';
import { batchName, batchTime, trashRoot } from './layout.ts';

/** The folders that things come from. Paths are stored relative to them, so the trash survives a move of the home folder. */
export type Roots = Record<'claude' | 'data' | 'temporary', string>;

const OriginSchema = v.object({
  root: v.picklist(['claude', 'data', 'temporary']),
  path: v.pipe(
    v.string(),
    v.check((path) => path.split('/').every((part) => !['', '.', '..'].includes(part)), 'leads out of its folder'),
  ),
});

const ItemSchema = v.object({
  slot: v.pipe(v.number(), v.integer()),
  kind: v.picklist(['session', 'leftovers']),
  id: v.string(),
  title: v.string(),
  project: v.nullable(v.string()),
  cwd: v.nullable(v.string()),
  bytes: v.number(),
  /** For a session, the first is its transcript. */
  origins: v.array(OriginSchema),
});

const ManifestSchema = v.object({ kind: v.picklist(['purge', 'clean', 'unpin']), items: v.array(ItemSchema) });

export type Origin = v.InferOutput<typeof OriginSchema>;

/** One session, or the side files of one that has gone. */
export type TrashItem = v.InferOutput<typeof ItemSchema> & { batch: string };

/** What one purge or clean moved. */
export interface Batch {
  id: string;
  kind: v.InferOutput<typeof ManifestSchema>['kind'];
  at: number;
  bytes: number;
  items: TrashItem[];
}

/** One file or folder of an item: where it belongs, and where the trash holds it. */
export interface Part {
  root: keyof Roots;
  origin: string;
  held: string;
}

/** Newest first. */
export function batchIds(vault: Vault): string[] {
  const names = listFolder(trashRoot(vault)).map(({ name }) => name);
  return names.filter((name) => !Number.isNaN(batchTime(name))).sort((a, b) => (a < b ? 1 : -1));
}

/** Later than every batch, even if the clock has been set back, so that `undo` finds it. */
export function nextBatchId(vault: Vault, now: number): string {
  return batchName(Math.max(now, (batchTime(batchIds(vault)[0] ?? '') || 0) + 1));
}

/** The batches that hold something, newest first. One that cannot be used is reported, or without `report` thrown. */
export function readBatches(vault: Vault, report?: Report): Batch[] {
  return batchIds(vault)
    .flatMap((id) => ifPresent(batchFolder(vault, id), () => readBatch(vault, id), report) ?? [])
    .filter(({ items }) => items.length > 0);
}

/** A manifest lists what was meant to move. An item is in the trash exactly while its folder is. */
export function readBatch(vault: Vault, id: string): Batch {
  const manifest = readDocument(manifestFile(vault, id), ManifestSchema);
  const slots = new Set(listFolder(batchFolder(vault, id)).map(({ name }) => Number(name)));
  slots.delete(Number.NaN);
  if (!manifest && slots.size > 0)
    throw new Failure(`${batchFolder(vault, id)} has lost its batch.json, so its files can only be restored by hand.`);
  const items = (manifest?.items ?? []).filter(({ slot }) => slots.has(slot)).map((item) => ({ ...item, batch: id }));
  return { id, kind: manifest?.kind ?? 'purge', at: batchTime(id), bytes: totalBytes(items), items };
}

export function writeManifest(vault: Vault, { id, kind, items }: Pick<Batch, 'id' | 'kind' | 'items'>): void {
  writeDocument(manifestFile(vault, id), { kind, items: items.map(({ batch: _, ...item }) => item) });
}

export function batchFolder(vault: Vault, id: string): string {
  return join(trashRoot(vault), id);
}

export function manifestFile(vault: Vault, id: string): string {
  return join(batchFolder(vault, id), 'batch.json');
}

export function slotFolder(vault: Vault, { batch, slot }: TrashItem): string {
  return join(batchFolder(vault, batch), String(slot));
}

export function partsOf({ origins }: TrashItem, roots: Roots, folder: string): Part[] {
  return origins.map(({ root, path }, index) => ({
    root,
    origin: `${roots[root]}/${path}`,
    held: `${folder}/${index}-${basename(path)}`,
  }));
}

export function originOf(path: string, roots: Roots): Origin {
  const root = (['data', 'claude', 'temporary'] as const).find((name) => path.startsWith(`${roots[name]}/`));
  if (!root) throw new Failure(`${path} is outside Claude Code's folders, so reprise will not move it.`);
  return { root, path: relative(roots[root], path) };
}

export function totalBytes(things: { bytes: number }[]): number {
  return things.reduce((sum, { bytes }) => sum + bytes, 0);
}
