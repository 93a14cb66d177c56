// Draws docs/browser.svg from the built program running its demo.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { IBufferCell } from '@xterm/headless';
import { Pty } from '../test/support/pty.ts';

const ROOT = join(import.meta.dirname, '..');
const [COLUMNS, ROWS] = [134, 22];
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 18, 14];
const [BACKGROUND, FOREGROUND] = ['#1c1f26', '#dde1e8'];
const THEME = [BACKGROUND, '#f2777a', '#99cc99', '#ffcc66', '#7fb0e8', '#d7a2e0', '#66cccc', FOREGROUND];

const home = mkdtempSync(join(tmpdir(), 'reprise-picture-'));
const env = { HOME: home, PATH: '/usr/bin:/bin', TERM: 'xterm-256color', LANG: 'C.UTF-8' };
const app = new Pty([process.execPath, join(ROOT, 'bin/reprise.js'), '--demo'], { env, cwd: home, columns: COLUMNS, rows: ROWS });
try {
  await app.toShow('need you');
  await app.press('down');
  await app.toShow('Send them again');
  const [width, height] = [Math.round(COLUMNS * CELL_WIDTH + 2 * MARGIN), ROWS * CELL_HEIGHT + 2 * MARGIN];
  const font = 'font-family="ui-monospace,Menlo,Consolas,\'DejaVu Sans Mono\',monospace" font-size="14"';
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${font} xml:space="preserve">`,
    `<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>`,
    ...Array.from({ length: ROWS }, (_, y) => drawRow(y)).filter(Boolean),
    '</svg>\n',
  ];
  writeFileSync(join(ROOT, 'docs/browser.svg'), svg.join('\n'));
} finally {
  await app.close();
  rmSync(home, { recursive: true });
}

/** Each run of words in one style is stretched to its cells, so that columns line up in any font. */
function drawRow(y: number): string {
  const runs: { x: number; end: number; text: string; style: string }[] = [];
  for (let x = 0; x < COLUMNS; x++) {
    const cell = app.terminal.buffer.active.getLine(y)?.getCell(x);
    if (!cell?.getChars().trim()) continue;
    const [last, style, end] = [runs.at(-1), styleOf(cell), x + cell.getWidth()];
    if (last?.style === style && x - last.end <= 1)
      Object.assign(last, { end, text: last.text + ' '.repeat(x - last.end) + cell.getChars() });
    else runs.push({ x, end, text: cell.getChars(), style });
  }
  const cells = (count: number): string => (count * CELL_WIDTH).toFixed(1);
  const baseline = MARGIN + (y + 0.75) * CELL_HEIGHT;
  return runs
    .map(({ x, end, text, style }) => {
      const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
      return `<text x="${cells(x + MARGIN / CELL_WIDTH)}" y="${baseline}" textLength="${cells(end - x)}" ${style}>${escaped}</text>`;
    })
    .join('');
}

function styleOf(cell: IBufferCell): string {
  const colour = cell.isFgDefault() ? FOREGROUND : THEME[cell.getFgColor() % 8];
  return `fill="${colour}"${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".6"' : ''}`;
}
