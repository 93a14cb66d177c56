/** The V8 flags that lead to each level from any other. */
const LEVELS = {
  none: '--no-turbofan',
  light: '--turbofan --no-turbo-inlining',
  full: '--turbofan --turbo-inlining',
};
/** Only Node 20 gains from `none`, and in Node 22 it changes other flags for good. */
const FIRST_LEVEL = process.versions.node.startsWith('20.') ? 'none' : 'light';
const LIGHT_AFTER_MS = 25;

let timer: NodeJS.Timeout | undefined;

/**
 * Runs a few passes over every session with V8's optimiser held back: they are over before its work could pay, and that work
 * slows them by a sixth. V8 refuses cached code meanwhile, so load what is needed first.
 */
export async function briefly<T>(work: () => Promise<T>): Promise<T> {
  // Node has no WebAssembly under `--jitless`, where switching the optimiser back on crashes Node 24.
  if (!('WebAssembly' in globalThis)) return work();
  setLevel(FIRST_LEVEL);
  timer = setTimeout(setLevel, LIGHT_AFTER_MS, 'light');
  try {
    return await work();
  } finally {
    releaseOptimiser();
  }
}

/** For work that turns out not to be brief. */
export function releaseOptimiser(): void {
  if (!timer) return;
  clearTimeout(timer);
  timer = undefined;
  setLevel('full');
}

function setLevel(level: keyof typeof LEVELS): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(LEVELS[level]);
}
