const SLICE_MS = 4;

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
