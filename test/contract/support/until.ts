import { vi } from 'vitest';

/** Waits until `condition` holds. */
export function until(condition: () => unknown) {
  return vi.waitFor(
    () => {
      if (!condition()) throw new Error(`Timed out waiting for ${condition}`);
    },
    { timeout: 40_000, interval: 20 },
  );
}
