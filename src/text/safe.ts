/** Control characters, direction marks and line separators, and half a surrogate pair. */
const UNSAFE = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
/** All that, and everything else that takes no room or passes for a space. */
const UNSEEN = /(?![ \n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** A whole escape sequence. No branch can run past another escape, so the time is linear. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const PLAIN = /^[ -~]*$/;

/** Untrusted text for one line of a terminal. */
export function safeLine(text: string): string {
  return PLAIN.test(text) ? text : safeText(text).replace(/[\t\n]+/g, ' ');
}

/** Untrusted text with its line breaks and tabs, and nothing else that a terminal would act on. */
export function safeText(text: string): string {
  return text
    .replace(SEQUENCE, '')
    .replace(/\r\n?/g, '\n')
    .replace(UNSAFE, (found) => (found === '\n' || found === '\t' ? found : ''));
}

/** Untrusted text in which nothing can hide: what a terminal would act on or not show is spelled out. */
export function visibleText(text: string): string {
  return text.replace(UNSEEN, (found) => {
    const code = (found.codePointAt(0) ?? 0).toString(16);
    return { '\t': '\\t', '\r': '\\r' }[found] ?? (code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u{${code}}`);
  });
}

/** JSON that means the same as `JSON.stringify` gives, and is safe to print to a terminal. */
export function safeJson(value: unknown, indent?: number): string {
  const json = JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  // Only half a surrogate pair is written with such an escape, and many JSON readers refuse one.
  return json.includes('\\ud')
    ? json.replace(/\\(?:\\|(ud[89a-f]..))/g, (found, halfPair) => (halfPair ? '\ufffd' : found))
    : json;
}
