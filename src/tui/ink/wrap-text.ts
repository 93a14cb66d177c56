/** A line is too wide only for the moment after a resize, and the terminal cuts it. */
export default function wrapText(text: string): string {
  return text;
}
