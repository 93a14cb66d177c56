import { millisecondsInDay, millisecondsInHour, millisecondsInMinute, millisecondsInWeek } from 'date-fns/constants';

const DURATIONS = { s: 1000, m: millisecondsInMinute, h: millisecondsInHour, d: millisecondsInDay, w: millisecondsInWeek };
const SIZES = { b: 1, k: 1e3, kb: 1e3, mb: 1e6, m: 1e6, gb: 1e9, g: 1e9 };

export const DURATION_HINT = 'a number and s, m, h, d or w, such as 7d';
export const SIZE_HINT = 'a number and b, kb, mb or gb, such as 10mb';

/** Milliseconds in `90m` or `7d`. */
export function parseDuration(text: string): number | undefined {
  return parseQuantity(text, DURATIONS);
}

/** Bytes in `500kb` or `1.5gb`. */
export function parseSize(text: string): number | undefined {
  return parseQuantity(text, SIZES);
}

function parseQuantity(text: string, units: Record<string, number>): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  return Object.hasOwn(units, unit) ? Number(amount) * (units[unit] as number) : undefined;
}
