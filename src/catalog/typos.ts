import Fuse from 'fuse.js/basic';

/** fuse.js matches longer patterns piece by piece, which forgives too much. */
const LONGEST_WORD = 32;

/** Whether a label holds a word with a typo or two. Short words get no such grace. */
export function typoMatcher(word: string): (label: string) => boolean {
  if (word.length < 4 || word.length > LONGEST_WORD) return () => false;
  const errors = word.length < 7 ? 1 : 2;
  const options = { threshold: (errors + 0.5) / word.length, ignoreLocation: true, isCaseSensitive: true };
  // Two neighbours swapped is one slip, but two errors to fuse.js.
  const swaps = errors > 1 ? [] : [...word.slice(1)].map((next, at) => word.slice(0, at) + next + word[at] + word.slice(at + 2));
  // With n errors, one of n + 1 pieces is intact: that rules out most text before fuse.js sees it.
  const pieces = Array.from({ length: errors + 1 }, (_, n) =>
    word.slice((n * word.length) / (errors + 1), ((n + 1) * word.length) / (errors + 1)),
  );
  const clues = new RegExp([...pieces, ...swaps].map((clue) => clue.replace(/\W/g, '\\$&')).join('|'));

  const verdicts = new Map<string, boolean>();
  const resembles = (token: string): boolean => {
    let verdict = verdicts.get(token);
    verdict ??= clues.test(token) && (swaps.some((swap) => token.includes(swap)) || Fuse.match(word, token, options).isMatch);
    verdicts.set(token, verdict);
    return verdict;
  };
  return (label) =>
    clues.test(label) && label.split(/[ \n]/).some((token) => token.length >= word.length - errors && resembles(token));
}
