import { loadYoga } from 'yoga-layout/load';

/** Stands in for `yoga-layout` in the bundle, which cannot await at its top level. */
const Yoga = {};

export default Yoga;

/** Must have settled before Ink is imported. */
export async function prepareYoga(): Promise<void> {
  // Given `fetch`, Yoga reads its inlined WebAssembly with it, which loads Node's whole HTTP client. reprise has no use for one.
  Reflect.deleteProperty(globalThis, 'fetch');
  Object.assign(Yoga, await loadYoga());
}
