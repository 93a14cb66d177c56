import { Argument, Command, InvalidArgumentError } from 'commander';
import { measureGroup, type Options, type Result } from './measure.ts';
import { preamble, table } from './report.ts';
import { feel } from './suites/feel.ts';
import { huge } from './suites/huge.ts';
import { peers } from './suites/peers.ts';
import { scale } from './suites/scale.ts';
import { wide } from './suites/wide.ts';

const SUITES = {
  peers: { title: 'Against the peers', groups: peers },
  feel: { title: 'How the browser feels', groups: feel },
  scale: { title: 'Ten times the sessions', groups: scale },
  huge: { title: 'Huge transcripts', groups: huge },
  wide: { title: 'The other commands', groups: wide },
};

const program = new Command('npm run bench --')
  .description('Prints Markdown tables. Stores are kept in .bench/, or in $BENCH_DIR. The exit code is 1 if a row fails.')
  .addArgument(new Argument('[suites...]').choices([...Object.keys(SUITES), 'all']).default(['peers']))
  .option('--sizes <counts>', 'sessions in each store, such as 1000,10000', (text) => text.split(',').map(atLeast(100)))
  .option('--seed <n>', 'what the stores are generated from', atLeast(0), 1)
  .option('--runs <n>', 'runs of each side', atLeast(1), 7)
  .option('--rows <pattern>', 'only the rows whose work matches', (text) => new RegExp(text, 'i'))
  .option('--giant <mb>', 'the size of the very large transcript in feel and huge', (text) => atLeast(1)(text) * 1e6)
  .parse();

const options = program.opts<Options & { rows?: RegExp }>();
const [wanted]: string[][] = program.processedArgs;
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));

console.log(preamble(process.argv.slice(2), options));
for (const [name, { title, groups }] of Object.entries(SUITES)) {
  if (!wanted?.includes(name) && !wanted?.includes('all')) continue;
  const results: Result[] = [];
  for (const group of groups(options)) {
    const rows = group.rows.filter(({ work }) => options.rows?.test(work) ?? true);
    if (rows.length > 0) results.push(...(await measureGroup({ ...group, rows }, options.runs)));
  }
  console.log(`\n## ${title}\n\n${results.length > 0 ? table(results) : 'No row matches.'}`);
  if (results.some(({ failure }) => failure)) process.exitCode = 1;
}

function atLeast(least: number) {
  return (text: string) => {
    if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`It must be a whole number from ${least}.`);
    return Number(text);
  };
}
