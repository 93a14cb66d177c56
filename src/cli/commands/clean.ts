import type { Command } from 'commander';
import { type ClutterGroup, findClutter, planClean } from '../../actions/clean.ts';
import { needsText } from '../../catalog/search.ts';
import { userHome } from '../../claude/home.ts';
import { parseQuery } from '../../session/query.ts';
import { safeLine } from '../../text/safe.ts';
import type { Line } from '../../text/span.ts';
import { count, grouped, size, tilde } from '../../text/units.ts';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { itemLine } from '../item-line.ts';
import { print, say } from '../output.ts';
import { withProgress } from '../progress.ts';
import { carryOut, type PurgingOptions, withPurgingOptions } from '../purging.ts';

const MOST_PER_PROJECT = 8;

export function define(command: Command, invocation: Invocation): void {
  withPurgingOptions(command)
    .argument('[filter...]', 'is: project: branch: file: tool: older: newer: larger: not:')
    .action(async (filters: string[], options: PurgingOptions) => {
      const catalog = await invocation.catalog({ withText: needsText(parseQuery(filters.join(' '))) });
      const { groups, candidates, spared } = await withProgress('Checking forks:', (onProgress) =>
        findClutter(catalog, filters, onProgress),
      );
      if (!options.json && options.dryRun) print(groups.flatMap((group) => groupLines(invocation, group, process.stdout)));
      else if (!options.json && !options.yes)
        say(groups.flatMap((group) => groupLines(invocation, group, process.stderr, MOST_PER_PROJECT)));
      const plan = planClean(catalog, candidates, options);
      await carryOut(invocation, { ...plan, summary: [...plan.summary, ...(spared ? [spared] : [])] }, options);
    });
  withExamples(command, {
    'reprise clean --dry-run': 'list all that is stale, empty or left behind',
    'reprise clean project:api older:3d': "one project's sessions that have been idle for three days",
    'reprise clean is:headless older:7d --yes': 'from cron: old -p runs',
  });
}

function groupLines(
  { host }: Invocation,
  { project, bytes, candidates }: ClutterGroup,
  { columns }: NodeJS.WriteStream,
  most?: number,
): Line[] {
  const shown = candidates.slice(0, most);
  const more = candidates.length - shown.length;
  return [
    [
      { text: safeLine(project === null ? '(no project)' : tilde(project, userHome(host))), colour: 'blue' },
      { text: `  ${count(candidates.length, 'item')}, ${size(bytes)}` },
    ],
    ...shown.map((one) => itemLine({ ...one, age: host.now() - one.activeAt, label: one.reason.padEnd(8) }, columns)),
    ...(more > 0 ? [[{ text: `  and ${grouped(more)} smaller; --dry-run lists them all`, dim: true }]] : []),
  ];
}
