// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const NOT_A_STYLE = /(?!\x1b\[\d+m)\p{Cc}/gu;

/** Text is made safe long before it gets here; this is the net under that. */
export default function sanitizeAnsi(text: string): string {
  return text.replace(NOT_A_STYLE, '');
}
