const BEYOND_ASCII = /[\u0080-\uffff]/;

/** The form in which text is compared: case and Unicode form do not count. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  // A final sigma depends on its neighbours, which would make a substring fold differently from the whole.
  return text.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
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
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, middle)).length <= length) low = middle;
    else high = middle - 1;
  }
  return low;
}
