const SLICE_MS = 4;
const GROUP = 32;

let sliceBegan = 0;

/** Visits every item, letting key presses through every few milliseconds. */
export async function eachPaced<T>(items: Iterable<T>, visit: (item: T) => void, signal?: AbortSignal): Promise<void> {
  for (const item of items) {
    visit(item);
    if (Math.abs(Date.now() - sliceBegan) < SLICE_MS) continue;
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    sliceBegan = Date.now();
  }
}

/** The same, for visits so short that looking at the clock after each would show. */
export function eachPacedInGroups<T>(items: T[], visit: (item: T) => void, signal?: AbortSignal): Promise<void> {
  return eachPaced(groupsOf(items, GROUP), (group) => group.forEach(visit), signal);
}

export function groupsOf<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));
}
