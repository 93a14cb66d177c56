import type { MarkedToken, Token } from 'marked';
import type { Line, Style } from './span.ts';

/** Inline Markdown as spans. HTML and entities stay as they were written, and a link shows where it leads. */
export function inlineSpans(tokens: Token[], style: Style = {}): Line {
  return (tokens as MarkedToken[]).flatMap((token): Line => {
    switch (token.type) {
      case 'strong':
        return inlineSpans(token.tokens, { ...style, bold: true });
      case 'em':
        return inlineSpans(token.tokens, { ...style, italic: true });
      case 'codespan':
        return [{ ...style, colour: 'cyan', text: token.text }];
      case 'link':
      case 'image': {
        const label = inlineSpans(token.tokens, { ...style, underline: true });
        // A reference's address is shown once, where it is defined.
        const told = token.href.endsWith(token.text) || !token.raw.endsWith(')');
        return told ? label : [...label, { ...style, dim: true, text: ` (${token.href})` }];
      }
      case 'br':
        return [{ text: '\n' }];
      case 'checkbox':
        return [];
      case 'escape':
        return [{ ...style, text: token.text }];
      default:
        return [{ ...style, text: token.raw }];
    }
  });
}
