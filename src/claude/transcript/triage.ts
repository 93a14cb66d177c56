import { EDIT_TOOLS, LASTING_TYPES } from './lasting.ts';
import type { Line } from './lines.ts';
import { TAIL_TYPES } from './tail.ts';

const HEAD_LENGTH = 640;
const CLOSING_BRACE = 125;

/** Top-level members with plain values. Whatever follows them is at the top level too. */
const SCALARS = String.raw`^\{(?:"\w+":(?:"[^"\\]*"|null|true|false),)*?`;
const RESULT = String.raw`"message":\{"role":"user","content":\[\{(?:"tool_use_id":"[\w-]*",)?"type":"tool_result"`;
const ATTACHMENT = String.raw`"attachment":\{"type":"(?!queued_command)\w+"`;
const otherThan = (types: readonly string[]): string => String.raw`"type":"(?!(?:${types.join('|')})")[\w-]+"`;

const NOT_LASTING = new RegExp(`${SCALARS}(?:${RESULT}|${ATTACHMENT}|${otherThan(LASTING_TYPES)})`);
const NOT_IN_TAIL = new RegExp(`${SCALARS}${otherThan(TAIL_TYPES)}`);
const FROM_MODEL = new RegExp(String.raw`${SCALARS}"message":\{(?:"\w+":(?:"[^"\\]*"|null),)*?"role":"assistant"`);
const TEXT_OR_EDIT = new RegExp(`"(?:text|${EDIT_TOOLS.join('|')})"`);

/**
 * Tells from a line's first bytes that it holds no lasting fact, which is true of most of a transcript.
 * It only ever recognises the exact way in which Claude Code writes a row; a line written any other way is parsed.
 */
export function holdsNothingLasting(line: Line): boolean {
  const head = headOf(line);
  if (NOT_LASTING.test(head)) return true;
  return FROM_MODEL.test(head) && !TEXT_OR_EDIT.test(line.bytes.toString('latin1', line.start, line.end));
}

/** The same, for what the end of a conversation says. */
export function saysNothingOfTail(line: Line): boolean {
  return NOT_IN_TAIL.test(headOf(line));
}

/** Empty for a line that looks cut short, so that it is parsed and counted. */
function headOf({ bytes, start, end, terminated }: Line): string {
  return terminated && bytes[end - 1] === CLOSING_BRACE
    ? bytes.toString('latin1', start, Math.min(end, start + HEAD_LENGTH))
    : '';
}
