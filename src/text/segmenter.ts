/** Characters that are each a grapheme whatever their neighbours: Latin, punctuation, arrows, box drawing, kana and kanji. */
const SOLITARY =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Ink segments text together with its escape sequences
  /^[\t\n\x1b -\u02ff\u2010-\u2027\u2190-\u21ff\u2500-\u25ff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff]*$/;

interface Grapheme {
  segment: string;
  index: number;
}

let full: Intl.Segmenter | undefined;

/** `Intl.Segmenter` for graphemes, which is slow to create and to run, used only for text that needs it. The build gives Ink this one too. */
export class Segmenter {
  segment(text: string): Iterable<Grapheme> & { containing(index: number): Grapheme | undefined } {
    if (!SOLITARY.test(text)) {
      full ??= new Intl.Segmenter();
      return full.segment(text);
    }
    const graphemes = text.split('').map((segment, index) => ({ segment, index }));
    return Object.assign(graphemes, { containing: (index: number) => graphemes[index] });
  }
}
