import { millisecondsInDay } from 'date-fns/constants';
import type { Retention } from './settings.ts';

const GRACE_DAYS = 3;

/** The oldest mtime that leaves a file a few days before the sweep. A newer one would change what `claude --continue` opens. */
export function safeFromSweep({ days }: Retention, now: number): number {
  return now - (days - Math.min(GRACE_DAYS, days / 2)) * millisecondsInDay;
}
