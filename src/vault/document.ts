import { type GenericSchema, getDotPath, safeParse } from 'valibot';
import { readText } from '../claude/disk.ts';
import { type JsonObject, parseObject } from '../claude/json.ts';
import { Failure, messageOf } from '../session/failure.ts';
import { writeAtomically } from './atomic.ts';

/** The version of everything under the data folder. Raising it needs a migration from each earlier one. */
export const FORMAT = 1;

/** Reads one of reprise's own files. One that is damaged or from a newer reprise is refused, so that it is never overwritten. */
export function readDocument<T>(path: string, schema: GenericSchema<unknown, T>): T | undefined {
  const document = parseDocument(path);
  if (!document) return undefined;
  if (Number(document.format) > FORMAT) {
    throw new Failure(`${path} was written by a newer reprise (format ${document.format}). Upgrade reprise to use it.`);
  }
  const result = safeParse(schema, document);
  if (result.success) return result.output;
  throw damaged(path, `${getDotPath(result.issues[0])}: ${result.issues[0].message}`);
}

export function writeDocument(path: string, content: object): void {
  writeAtomically(path, `${JSON.stringify({ format: FORMAT, ...content }, null, 2)}\n`);
}

function parseDocument(path: string): JsonObject | undefined {
  const text = readText(path);
  try {
    return parseObject(text);
  } catch (error) {
    throw damaged(path, messageOf(error));
  }
}

function damaged(path: string, cause: string): Failure {
  return new Failure(`${path} is damaged (${cause}). Repair or remove it.`);
}
