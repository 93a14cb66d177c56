import { getDefaults, Lexer, type Token } from 'marked';

export const LONGEST_MARKDOWN = 2 ** 16;

/** marked can take the square of a run's length, so each run is short and the whole has a time limit. */
const LONGEST_RUN = 4000;
const MOST_MARKS = 300;
const PATIENCE_MS = 100;
const LONGEST_LINE = 4000;
const DEEP_NESTING = /^[ \t>*+\-\d.)]{80}/;
/** A table's every row is filled out to the width of its rule. */
const TABLE_RULE = /^[ \t>|:-]+$/;
const MOST_COLUMNS = 24;
const MARKS = /[*_~`[<]/g;

/** The tokens of a Markdown text; undefined if they would take long to find. */
export function lexMarkdown(text: string): Token[] | undefined {
  if (text.length > LONGEST_MARKDOWN || text.split('\n').some(isTaxing)) return undefined;
  const deadline = performance.now() + PATIENCE_MS;
  // An extension is asked before every token, which makes it the place to give up.
  const checkTime = (): undefined => {
    if (performance.now() > deadline) throw new RangeError('This Markdown takes too long to parse.');
  };
  const extensions = { renderers: {}, childTokens: {}, block: [checkTime], inline: [checkTime] };
  try {
    return new GuardedLexer({ ...getDefaults(), extensions }).lex(text);
  } catch {
    return undefined;
  }
}

function isTaxing(line: string): boolean {
  if (TABLE_RULE.test(line) && line.split('|').length > MOST_COLUMNS + 2) return true;
  return line.length > LONGEST_LINE || (DEEP_NESTING.test(line) && /[^ \t-]/.test(line.slice(0, 80)));
}

class GuardedLexer extends Lexer {
  override inlineTokens(run: string, tokens: Token[] = []): Token[] {
    if (run.length <= LONGEST_RUN && (run.match(MARKS)?.length ?? 0) <= MOST_MARKS) return super.inlineTokens(run, tokens);
    tokens.push({ type: 'text', raw: run, text: run });
    return tokens;
  }
}
