const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Normalizing sorts a run of marks in quadratic time, so a long one is broken up, as in Unicode's stream-safe form. */
const MANY_MARKS = /[\p{M}\uff9e\uff9f]{30}/gu;
const MAY_HAVE_MANY_MARKS = /[\u0300-\uffff]{30}/;
const PIECE = 2048;

/** The form in which text is compared: case and Unicode form do not count. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  const safe = MAY_HAVE_MANY_MARKS.test(text) ? text.replace(MANY_MARKS, '$&\u034f') : text;
  // A final sigma depends on its neighbours, which would make a substring fold differently from the whole.
  return safe.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
}

/** Where a folded word first occurs in unfolded text, as `[start, end]`. */
export function locate(text: string, word: string, from = 0): [number, number] | undefined {
  const rest = text.slice(from);
  const folded = fold(rest);
  const at = word ? folded.indexOf(word) : -1;
  if (at < 0) return undefined;
  if (folded.length === rest.length) return [from + at, from + at + word.length];
  return [from + unfoldedIndex(rest, at), from + unfoldedIndex(rest, at + word.length)];
}

/** The length of the longest prefix that folds to at most `length` characters. */
function unfoldedIndex(text: string, length: number): number {
  let [start, left] = [0, length];
  for (let folded = 0; start + PIECE < text.length; start += PIECE, left -= folded) {
    folded = fold(text.slice(start, start + PIECE)).length;
    if (folded >= left) break;
  }
  let [low, high] = [start, Math.min(text.length, start + 2 * PIECE)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(start, middle)).length <= left) low = middle;
    else high = middle - 1;
  }
  return low;
}
