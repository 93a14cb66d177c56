import type { Catalog } from '../catalog/catalog.ts';
import type { Problem } from '../session/failure.ts';

export function recover(_catalog: Catalog): void {}

export async function upkeep(_catalog: Catalog): Promise<Problem[]> {
  return [];
}
