import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin, type RolldownOptions } from 'rolldown';

const yoga = fileURLToPath(new URL('src/tui/yoga.ts', import.meta.url));

/** V8's code cache takes scripts, not modules, and a script cannot await at its top level as Ink and Yoga do. */
const withoutTopLevelAwait: Plugin = {
  name: 'without-top-level-await',
  resolveId: (id) => (id === 'yoga-layout' ? yoga : null),
  transform: {
    filter: { id: /ink[\\/]build[\\/]reconciler\.js$/ },
    // Both awaits are for React's developer tools.
    handler: (code) =>
      code.replace(/await (import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g, '{}').replace('import.meta.resolve', ''),
  },
};

const shared: RolldownOptions = {
  platform: 'node',
  moduleTypes: { '.bash': 'text', '.zsh': 'text', '.fish': 'text' },
  transform: { target: 'node20.19', define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' } },
};
const output = { dir: 'dist', format: 'cjs', minify: true, entryFileNames: '[name].cjs', comments: false } as const;

export default defineConfig([
  {
    ...shared,
    input: { main: 'src/cli/main.ts' },
    plugins: [withoutTopLevelAwait],
    output: { ...output, cleanDir: true, chunkFileNames: '[name].cjs', dynamicImportInCjs: false },
  },
  { ...shared, input: { start: 'src/cli/start.ts' }, output },
]);
