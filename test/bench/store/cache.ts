import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { put } from '../../../src/demo/files.ts';
import { Home } from '../../../src/demo/home.ts';
import { generate, type Shape } from './generate.ts';

const STORES = resolve(process.env.BENCH_DIR || fileURLToPath(new URL('../../../.bench', import.meta.url)));
// An older store would drift towards the retention sweep.
const KEPT_FOR_MS = 3 * 86_400_000;

export type Store = ReturnType<typeof generate> & { home: Home };

/** The store of that shape, generated on first use. */
export function cachedStore(shape: Shape): Store {
  const name = `${shape.sizes}-${shape.count}-seed${shape.seed}`;
  const manifest = join(STORES, name, 'store.json');
  if (!existsSync(manifest) || Date.now() - statSync(manifest).mtimeMs > KEPT_FOR_MS) {
    console.error(`Generating ${join(STORES, name)}`);
    put(manifest, JSON.stringify(generate(emptyHome(name), shape)));
  }
  return { ...JSON.parse(readFileSync(manifest, 'utf8')), home: new Home('', join(STORES, name)) };
}

export function emptyHome(name: string) {
  const root = join(STORES, name);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  return new Home('', root);
}
