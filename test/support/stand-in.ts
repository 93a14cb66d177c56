import { existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SOURCE = join(ROOT, 'src/demo');

/** Runs the stand-in for Claude Code from a bundle of its own, so tests of single modules need no full build. */
export const standInCommand = [process.execPath, await bundle()];

async function bundle(): Promise<string> {
  const sources = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' });
  const changedAt = Math.max(...sources.map((name) => statSync(join(SOURCE, name)).mtimeMs));
  const path = join(ROOT, `node_modules/.cache/stand-in/${changedAt}.mjs`);
  if (existsSync(path)) return path;
  const { build } = await import('rolldown');
  const file = `${path}.${process.pid}`;
  await build({ input: join(SOURCE, 'stand-in-main.ts'), platform: 'node', output: { file, format: 'esm' } });
  renameSync(file, path);
  return path;
}
