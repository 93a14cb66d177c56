/** Writing a changed line whole is quicker than finding where it changed. */
export default function lineUpdate(_previous: string, next: string): string {
  return `\r\x1b[K${next}`;
}
