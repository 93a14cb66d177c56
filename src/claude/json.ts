export type JsonObject = Record<string, unknown>;

/** Undefined for blank text; throws for anything else that is not a JSON object. */
export function parseObject(text: string | undefined): JsonObject | undefined {
  if (!text?.trim()) return undefined;
  const value: unknown = JSON.parse(text);
  if (!isObject(value)) throw new Error('It does not hold a JSON object.');
  return value;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Parsing takes any depth, but printing and copying overflow the stack. */
export function withinDepth(value: unknown, levels = 200): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (levels === 0) return '[nested too deeply to show]';
  if (Array.isArray(value)) return value.map((item) => withinDepth(item, levels - 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withinDepth(item, levels - 1)]));
}
