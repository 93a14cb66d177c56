import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Row } from './row-log.ts';

/** Writes text, or an object as JSON, making its folders first. Returns the path. */
export function put(path: string, content: string | Uint8Array | object, mode = 0o600): string {
  mkdirSync(dirname(path), { recursive: true });
  const isPlain = typeof content === 'string' || content instanceof Uint8Array;
  writeFileSync(path, isPlain ? content : `${JSON.stringify(content, null, 2)}\n`, { mode });
  return path;
}

export function textOf(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

export function jsonOf(path: string): Row {
  return JSON.parse(textOf(path) || '{}');
}

/** Sets top-level keys of a JSON file and keeps its others; text replaces the file whole. Returns the path. */
export function merge(path: string, content: object | string): string {
  return put(path, typeof content === 'string' ? content : { ...jsonOf(path), ...content });
}
