import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { put } from '../../../src/demo/files.ts';
import { Home } from '../../../src/demo/home.ts';
import { generate, type Shape } from './generate.ts';

const STORES = resolve(process.env.BENCH_DIR || fileURLToPath(new URL('../../../.bench', import.meta.url)));
// An older store would drift towards the retention sweep.
const KEPT_FOR_MS = 3 * 86_400_000;

export type Store = ReturnType<typeof generate> & ReturnType<typeof survey> & { home: Home };

/** The store of that shape. It is generated on first use, and again once it is old or anything has changed it. */
export function cachedStore(shape: Shape): Store {
  const root = join(STORES, `${shape.sizes}-${shape.count}-seed${shape.seed}`);
  const manifest = join(root, 'store.json');
  const load = (): Store => ({ ...JSON.parse(readFileSync(manifest, 'utf8')), home: new Home('', root) });
  const kept = existsSync(manifest) && Date.now() - statSync(manifest).mtimeMs < KEPT_FOR_MS && load();
  if (kept && isIntact(kept)) return kept;

  console.error(`Generating ${root}`);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const home = new Home('', root);
  put(manifest, JSON.stringify({ ...generate(home, shape), ...survey(home) }));
  return load();
}

/** Whether every file under `projects/` still has the place, size and time that it was generated with. */
export function isIntact(store: Store) {
  return survey(store.home).fingerprint === store.fingerprint;
}

export function survey({ claudeDir }: Home) {
  const projects = join(claudeDir, 'projects');
  const hash = createHash('sha1');
  let [bytes, transcripts] = [0, 0];
  for (const name of readdirSync(projects, { recursive: true, encoding: 'utf8' }).sort()) {
    const stats = statSync(join(projects, name));
    if (!stats.isFile()) continue;
    hash.update(`${name} ${stats.size} ${Math.round(stats.mtimeMs)}\n`);
    bytes += stats.size;
    if (/^[^/]+\/[^/]+\.jsonl$/.test(name)) transcripts++;
  }
  return { bytes, transcripts, fingerprint: hash.digest('hex') };
}
