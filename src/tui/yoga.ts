import { loadYoga } from 'yoga-layout/load';

/** Stands in for `yoga-layout` in the bundle, which cannot await at its top level. */
const Yoga = {};

export default Yoga;

/** Must have settled before Ink is imported. */
export async function prepareYoga(): Promise<void> {
  Object.assign(Yoga, await loadYoga());
}
