import { eachPaced } from '../catalog/pace.ts';
import { ignore, listFolder } from '../claude/disk.ts';
import { retire } from '../vault/files/draft.ts';
import { erase, look } from '../vault/files/tree.ts';
import { batchFolder } from '../vault/trash/batch.ts';
import type { Vault } from '../vault/vault.ts';

/** Gives the bytes that no other name holds. The manifest's own are left out, as they are from every size shown. */
export async function deleteBatch(vault: Vault, id: string, onStep: () => void = ignore): Promise<number> {
  if (!look(batchFolder(vault, id))) return 0;
  const folder = retire(batchFolder(vault, id));
  let freed = 0;
  await eachPaced(listFolder(folder), (entry) => {
    if (entry.isDirectory()) freed += erase(`${folder}/${entry.name}`);
    onStep();
  });
  erase(folder);
  return freed;
}
