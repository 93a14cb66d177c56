import { millisecondsInDay, millisecondsInHour, millisecondsInMinute } from 'date-fns/constants';

const SPANS = [
  [365 * millisecondsInDay, 'y', 'year'],
  [millisecondsInDay, 'd', 'day'],
  [millisecondsInHour, 'h', 'hour'],
  [millisecondsInMinute, 'm', 'minute'],
  [1000, 's', 'second'],
] as const;

/** `4m`, `2h` or `9d`, for a column. */
export function shortAge(ms: number): string {
  const [size, letter] = SPANS.find(([size]) => ms >= size) ?? [];
  return size && size >= millisecondsInMinute ? `${Math.floor(ms / size)}${letter}` : 'now';
}

/** `4 minutes`, for a sentence. */
export function duration(ms: number): string {
  const [size, , unit] = SPANS.find(([size]) => ms >= 2 * size || ms === size) ?? [];
  return size && unit ? count(Math.floor(ms / size), unit) : `${Math.max(0, Math.round(ms))} ms`;
}

/** Time that has passed, in whole seconds at the finest. */
export function elapsed(ms: number): string {
  return duration(Math.max(1000, ms - (ms % 1000)));
}

export function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes / 0.9995)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 9.95 ? 1 : 0)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

/** `1 session`, `1,204 sessions` */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

/** `toLocaleString` would do, but its first call costs more than drawing the first screen. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A path with the home folder as `~`. */
export function tilde(path: string, home: string): string {
  return path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}
