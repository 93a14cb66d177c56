import { EDIT_TOOLS, LASTING_TYPES } from './lasting.ts';
import type { Line } from './lines.ts';
import { TAIL_TYPES } from './tail.ts';

const HEAD_LENGTH = 640;
const CLOSING_BRACE = 125;

/** Top-level members with plain values. Whatever follows them is at the top level too. */
const SCALARS = String.raw`^\{(?:"\w+":(?:"[^"\\]*"|null|true|false),)*?`;
const RESULT = String.raw`"message":\{"role":"user","content":\[\{(?:"tool_use_id":"[\w-]*",)?"type":"tool_result"`;
const ATTACHMENT = String.raw`"attachment":\{"type":"(?!queued_command)\w+"`;
const FROM_MODEL = String.raw`"message":\{(?:"\w+":(?:"[^"\\]*"|null),)*?"role":"assistant"`;
const otherThan = (types: readonly string[]): string => String.raw`"type":"(?!(?:${types.join('|')})")[\w-]+"`;

const KNOWN = new RegExp(`${SCALARS}(?:${RESULT}|${ATTACHMENT}|(${FROM_MODEL})|${otherThan(LASTING_TYPES)})`);
const NOT_IN_TAIL = new RegExp(`${SCALARS}${otherThan(TAIL_TYPES)}`);
const TEXT_OR_EDIT = new RegExp(`"(?:text|${EDIT_TOOLS.join('|')})"`);

/**
 * Tells from a line's first bytes that it holds no lasting fact, which is true of most of a transcript, or that it is the model's.
 * It only ever recognises the exact way in which Claude Code writes a row; a line written any other way is `unknown`.
 */
export function triage(line: Line): 'nothing' | 'model' | 'unknown' {
  const found = KNOWN.exec(headOf(line));
  if (!found) return 'unknown';
  return found[1] ? 'model' : 'nothing';
}

/** Whether one of the model's rows may hold a reply or an edit. */
export function mayHoldText({ bytes, start, end }: Line): boolean {
  return TEXT_OR_EDIT.test(bytes.toString('latin1', start, end));
}

/** Tells in the same way that a line has no bearing on how the conversation ends. */
export function saysNothingOfTail(line: Line): boolean {
  return NOT_IN_TAIL.test(headOf(line));
}

/** Empty for a line that looks cut short, so that it is parsed and counted. */
function headOf({ bytes, start, end, terminated }: Line): string {
  return terminated && bytes[end - 1] === CLOSING_BRACE
    ? bytes.toString('latin1', start, Math.min(end, start + HEAD_LENGTH))
    : '';
}
