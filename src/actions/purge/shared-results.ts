import { basename } from 'node:path';
import type { Context } from '../../catalog/context.ts';
import { eachPaced } from '../../catalog/pace.ts';
import { ignore } from '../../claude/disk.ts';
import { namedToolResults, toolResultKey } from '../../claude/tool-results.ts';
import { eraseMirrored, inBackground, mirror } from '../../vault/files/mirror.ts';
import { walk } from '../../vault/files/tree.ts';
import { readBatches, type TrashItem } from '../../vault/trash/batch.ts';
import type { Trash } from '../../vault/trash/trash.ts';

/** Puts back the tool results that these sessions name and that went to the trash with another, as if they had never been taken. */
export async function reclaimResults({ vault }: Context, trash: Trash, returning: TrashItem[], notBefore: number): Promise<void> {
  const places = new Set(returning.map(({ batch, slot }) => `${batch}/${slot}`));
  const staying = readBatches(vault, ignore)
    .flatMap(({ items }) => items)
    .filter(({ batch, slot }) => !places.has(`${batch}/${slot}`));
  if (staying.length === 0) return;

  const named = new Set<string>();
  for (const { held } of returning.flatMap((item) => trash.transcriptOf(item) ?? []))
    await eachPaced(namedToolResults(held), (keys) => {
      for (const key of keys) named.add(key);
    });
  const owners = new Set([...named].map((key) => key.split('/')[0]));
  for (const item of staying.filter(({ id }) => owners.has(id))) {
    for (const { origin, held } of trash.parts(item).filter((part) => basename(part.origin) === item.id)) {
      for (const { path, stats } of [...walk(held)]) {
        const target = origin + path.slice(held.length);
        if (!stats.isFile() || !named.has(toolResultKey(target))) continue;
        await inBackground(mirror(path, target, { notBefore }));
        eraseMirrored(path, target);
      }
    }
  }
}
