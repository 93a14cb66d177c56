import { asArray, asObject, asString, isObject, type JsonObject } from '../json.ts';
import type { Line } from './lines.ts';

/** One line of a transcript. Nothing about its shape can be relied on. */
export type Row = JsonObject;

export interface ToolCall {
  id: string;
  tool: string;
  input: JsonObject;
}

/** Null for a damaged line, and an empty row for a blank one. */
export function parseRow({ bytes, start, end }: Line): Row | null {
  // `trim` also removes a byte order mark.
  const text = bytes.toString('utf8', start, end).trim();
  if (!text) return {};
  if (!text.startsWith('{') || !text.endsWith('}')) return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The rows that Claude Code counts a session's age from. */
export function isConversationRow({ type }: Row): boolean {
  return type === 'user' || type === 'assistant' || type === 'attachment';
}

export function timeOf(row: Row): number | undefined {
  return Date.parse(asString(row.timestamp) ?? '') || undefined;
}

export function blocksOf(row: Row): JsonObject[] {
  return asArray(asObject(row.message).content).filter(isObject);
}

/** The text of a message's `content`, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return asArray(content)
    .flatMap((block) => (isObject(block) && block.type === 'text' ? (asString(block.text) ?? []) : []))
    .join('\n');
}

export function callsOf(row: Row): ToolCall[] {
  return blocksOf(row).flatMap(({ type, id, name, input }) =>
    type === 'tool_use' ? [{ id: asString(id) ?? '', tool: asString(name) ?? '', input: asObject(input) }] : [],
  );
}

/** Claude Code makes up some assistant rows, for an API error or to close a turn. */
export function isSynthetic(row: Row): boolean {
  return row.isApiErrorMessage === true || asObject(row.message).model === '<synthetic>';
}

/** What the model said in an assistant row; empty if it only thought or called a tool. */
export function replyOf(row: Row): string {
  return row.type === 'assistant' && !isSynthetic(row) ? textOf(blocksOf(row)).trim() : '';
}
