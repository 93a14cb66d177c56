import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, release, totalmem, type } from 'node:os';
import { count, type Figure, type Options, type Result, type Sample } from './measure.ts';
import { peerVersions } from './peers.ts';

const PEER_COLUMNS = ['peer', 'its figure', 'ratio'];
const COLUMNS = ['work', 'store', 'reprise', ...PEER_COLUMNS, 'target', 'result'];

/** The command, hardware and versions that the figures belong to. */
export function preamble(args: string[], { runs, seed }: Options) {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB of memory`;
  const command = [
    'npm run bench',
    ...(args.length > 0 ? ['--'] : []),
    ...args.map((arg) => (/[^\w,.=-]/.test(arg) ? `'${arg}'` : arg)),
  ];
  return [
    `- Command: \`${command.join(' ')}\``,
    `- Hardware: ${hardware}; ${type()} ${release()} ${process.arch}`,
    `- Versions: reprise ${revision()}, Node ${process.versions.node}, ${peerVersions()}`,
    `- Figures: the median, then the least and the most, of ${runs} runs (fewer in slow rows), seed ${seed}, disk cache warm`,
  ].join('\n');
}

/** A Markdown table, with the stores of one piece of work next to each other. */
export function table(results: Result[]) {
  const lines = results.flatMap(linesOf);
  const works = [...new Set(lines.map(({ work }) => work))];
  lines.sort((a, b) => works.indexOf(a.work) - works.indexOf(b.work));
  const columns = COLUMNS.filter((column) => lines.some((line) => line[column]));
  const cells = lines.map((line) => columns.map((column) => (line[column] ?? '').replaceAll('|', '\\|')));
  return [columns, columns.map(() => '---'), ...cells].map((line) => `| ${line.join(' | ')} |`).join('\n');
}

function linesOf({ store, row, ours, theirs, failure }: Result): Record<string, string | undefined>[] {
  if (failure) return [{ work: row.work, store, result: `**failed** (${failure})` }];
  return row.figures.map((figure) => {
    const { label, unit, atMost } = figure;
    const [own, other] = [summary(ours, figure), row.peer && summary(theirs, figure)];
    const judged = other ? own.value / other.value : own.value;
    const line = { work: label ? `${row.work}: ${label}` : row.work, store, reprise: own.text };
    const comparison = other && { peer: row.peer?.name, 'its figure': other.text, ratio: judged.toFixed(2) };
    const verdict = atMost && {
      target: `≤ ${atMost}${other ? '' : ` ${unit}`}`,
      result: judged <= atMost ? 'met' : '**missed**',
    };
    return { ...line, ...comparison, ...verdict };
  });
}

function summary(samples: Sample[], { key, unit, percentile = 50 }: Figure) {
  const values = samples.flatMap((sample) => sample[key] as number | number[]).sort((a, b) => a - b);
  const position = ((values.length - 1) * percentile) / 100;
  const [below = Number.NaN, above = Number.NaN] = [values[Math.floor(position)], values[Math.ceil(position)]];
  const value = below + (above - below) * (position % 1);
  const spread = values.length > 1 ? ` (${rounded(Math.min(...values))}–${rounded(Math.max(...values))})` : '';
  return { value, text: `${rounded(value)} ${unit}${spread}` };
}

function rounded(value: number) {
  return value < 20 ? value.toFixed(1) : count(Math.round(value));
}

function revision() {
  try {
    return execFileSync('git', ['describe', '--always', '--dirty'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch {
    return 'outside a repository';
  }
}
