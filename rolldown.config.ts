import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin, type RolldownOptions } from 'rolldown';
import { licences } from './scripts/licences.ts';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** V8's code cache takes scripts, not modules, and a script cannot await at its top level as Ink and Yoga do. */
const withoutTopLevelAwait: Plugin = {
  name: 'without-top-level-await',
  resolveId: (id) => (id === 'yoga-layout' ? source('tui/yoga.ts') : null),
  transform: {
    filter: { id: /ink[\\/]build[\\/]reconciler\.js$/ },
    // Both awaits are for React's developer tools.
    handler: (code) =>
      code.replace(/await (import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g, '{}').replace('import.meta.resolve', ''),
  },
};

/** Not a literal, which V8 would build just to check it. */
const LAZY_EMOJI = String.raw`(emoji ??= new RegExp('^\\p{RGI_Emoji}$', 'v'))`;

/** Creating a segmenter and the pattern of all emoji takes 17 ms, which most runs need not spend. */
const lazyUnicode: Plugin = {
  name: 'lazy-unicode',
  transform: {
    filter: { id: /node_modules/, code: 'new Intl.Segmenter(' },
    handler: (code) =>
      `import { Segmenter } from ${JSON.stringify(source('text/segmenter.ts'))};\n${code}`
        .replaceAll('new Intl.Segmenter(', 'new Segmenter(')
        // An emoji of one code unit is also East Asian wide, which string-width asks next.
        .replace('= /^\\p{RGI_Emoji}$/v;', () => `= { test: (text) => text.length > 1 && ${LAZY_EMOJI}.test(text) }; let emoji;`),
  },
};

/**
 * A pattern with a Unicode property takes a fifth of a millisecond to make, so these modules make theirs where they use them.
 * It must run after `lazyUnicode`, which deals with the pattern of all emoji.
 */
const lazyPatterns: Plugin = {
  name: 'lazy-patterns',
  transform: {
    filter: { id: /string-width[\\/]index\.js$|fuse\.basic\.mjs$|src[\\/](text[\\/]safe|session[\\/]fold)\.ts$/ },
    handler: (code) =>
      [...code.matchAll(/^const (\w+) = (\/.*\\p\{.*\/[guv]+);$/gm)].reduce(
        (rest, [line, name, pattern]) => rest.replace(line, '').replace(new RegExp(`\\b${name}\\b`, 'g'), () => `${pattern}`),
        code,
      ),
  },
};

/** Commander loads `child_process`, and with it `net`, for subcommands that are other programs. reprise has none. */
const leanCommander: Plugin = {
  name: 'lean-commander',
  transform: {
    filter: { id: /commander[\\/]lib[\\/]command\.js$/ },
    handler: (code) => code.replace("require('node:child_process')", 'undefined'),
  },
};

/** A file in `src/tui/ink` stands in for Ink's module of that name. Ink's own take 70 ms to lay out a large screen. */
const fasterInk: Plugin = {
  name: 'faster-ink',
  resolveId(id, importer) {
    const own = source(`tui/ink/${id.replace(/^\.\/|\.js$/g, '')}.ts`);
    return importer?.includes('/ink/build/') && existsSync(own) ? own : null;
  },
};

const shared: RolldownOptions = {
  platform: 'node',
  moduleTypes: { '.bash': 'text', '.zsh': 'text', '.fish': 'text' },
  transform: { target: 'node20.19', define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' } },
};
/** Source that is all ASCII loads faster. */
const minify = { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } };
const output = { dir: 'dist', format: 'cjs', minify, entryFileNames: '[name].cjs', comments: false } as const;

/** Each file costs a fifth of a millisecond to load, so what most runs need comes in a few. */
const codeSplitting = {
  groups: [
    { name: 'main', test: /src[\\/](cli[\\/]main|catalog[\\/]search)\.ts$/ },
    { name: 'program', test: /src[\\/]cli[\\/](program|commands[\\/]list)\.ts$/ },
  ],
};

export default defineConfig([
  {
    ...shared,
    input: { main: 'src/cli/main.ts' },
    preserveEntrySignatures: 'allow-extension',
    plugins: [withoutTopLevelAwait, fasterInk, lazyUnicode, lazyPatterns, leanCommander, licences],
    output: { ...output, cleanDir: true, chunkFileNames: '[name].cjs', dynamicImportInCjs: false, codeSplitting },
  },
  { ...shared, input: { start: 'src/cli/start.ts' }, output },
]);
