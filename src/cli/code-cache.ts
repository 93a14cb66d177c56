import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { ifPresent, ignore } from '../claude/disk.ts';
import { writeAtomically } from '../vault/atomic.ts';
import { xdgFolder } from '../vault/vault.ts';

const modules = new Map<string, { exports: unknown }>();

/** `require` for the bundle's own files, with their compiled form kept in the cache folder. Node 20 cannot do that itself. */
export function loadScript(path: string): unknown {
  const known = modules.get(path);
  if (known) return known.exports;
  const module = { exports: {} };
  modules.set(path, module);
  const load = (id: string): unknown =>
    id.startsWith('./') ? loadScript(join(dirname(path), id)) : process.getBuiltinModule(id);
  compile(path).runInThisContext()(module.exports, load, module, path, dirname(path));
  return module.exports;
}

function compile(filename: string): Script {
  const bytes = readFileSync(filename);
  const source = `(function(exports,require,module,__filename,__dirname){${bytes}\n})`;
  const file = join(xdgFolder(process.env, 'cache'), 'code', `node-${process.versions.node.split('.')[0]}`, basename(filename));
  // V8 checks neither the bytes of cached code nor the text that it came from, so the checksum covers both.
  const checksum = (code: Buffer): number => crc32(code, crc32(bytes));

  const stored = ifPresent(file, () => readFileSync(file), ignore);
  if (stored && stored.length > 8 && stored.readUInt32LE() === checksum(stored.subarray(8))) {
    const script = new Script(source, { filename, cachedData: stored.subarray(8) });
    if (!script.cachedDataRejected) return script;
  }

  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // Compiling every function now lets one cache serve every command.
  setFlagsFromString('--no-lazy');
  // From the same origin as a refused attempt, V8 would hand back that attempt's lazy code.
  const script = new Script(source, { filename, columnOffset: 1 });
  setFlagsFromString('--lazy');
  const [header, code] = [Buffer.alloc(8), script.createCachedData()];
  header.writeUInt32LE(checksum(code));
  ifPresent(file, () => writeAtomically(file, Buffer.concat([header, code]), { flush: false }), ignore);
  return script;
}
