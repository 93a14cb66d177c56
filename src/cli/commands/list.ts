import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Catalog } from '../../catalog/catalog.ts';
import { briefly } from '../../catalog/optimiser.ts';
import { inScope } from '../../catalog/scope.ts';
import { filtered, type Hit, needsText, search, snippetsOf } from '../../catalog/search.ts';
import { Failure } from '../../session/failure.ts';
import { parseQuery, type Query, wordsOf } from '../../session/query.ts';
import { largestFirst, newestFirst } from '../../session/session.ts';
import { listingLines } from '../../text/listing.ts';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJsonArray, say, sayProblems } from '../output.ts';
import { sessionJson } from '../session-json.ts';

const ORDERS = { age: newestFirst, size: largestFirst };

interface ListOptions {
  json?: boolean;
  here?: boolean;
  sort?: keyof typeof ORDERS;
  limit?: number;
}

export function define(command: Command, invocation: Invocation): void {
  withListOptions(command).action((words: string[], options: ListOptions) => listSessions(invocation, words, options));
  withExamples(command, {
    'reprise list webhook newer:7d': "last week's sessions that mention webhooks",
    'reprise list is:deferred,unavailable --json': 'paused runs, for a script',
    'reprise list --sort size --limit 10': 'the ten largest',
  });
}

export function withListOptions(command: Command): Command {
  return command
    .argument(
      '[query...]',
      'words, "a phrase", a pull request URL, and the filters is: project: branch: file: tool: older: newer: larger: not:',
    )
    .option('--json', 'print one JSON array')
    .option('--here', 'only this repository and its worktrees')
    .addOption(new Option('--sort <order>', 'newest or largest first').choices(Object.keys(ORDERS)))
    .option('--limit <n>', 'at most this many', parseLimit);
}

export async function listSessions(invocation: Invocation, words: string[], options: ListOptions): Promise<void> {
  const query = parseQuery(words.join(' '));
  if (query.errors.length > 0) throw new Failure(query.errors.join('\n'));
  await briefly(() => printMatches(invocation, query, options));
}

async function printMatches(invocation: Invocation, query: Query, options: ListOptions): Promise<void> {
  const catalog = await invocation.catalog({ withText: needsText(query) });
  const hits = firstOf(await matches(catalog, query, options), options.limit);
  if (options.json) printJsonArray(hits, ({ session }) => sessionJson(session));
  else printRows(catalog, [...hits], query, options);
  sayProblems(catalog.survey.problems);
}

async function matches(catalog: Catalog, query: Query, { here, sort }: ListOptions): Promise<Iterable<Hit>> {
  if (!here && !sort && !needsText(query)) return filtered(catalog, query);
  const found = await search(catalog, query, here ? inScope(catalog, 'repository') : undefined);
  return sort ? found.sort((a, b) => ORDERS[sort](a.session, b.session)) : found;
}

function* firstOf<T>(items: Iterable<T>, limit = Number.POSITIVE_INFINITY): Generator<T> {
  let left = limit;
  for (const item of left > 0 ? items : []) {
    yield item;
    if (--left === 0) return;
  }
}

function printRows(catalog: Catalog, hits: Hit[], query: Query, { sort, limit }: ListOptions): void {
  const snippets = snippetsOf(catalog, hits);
  const rows = hits.map(({ session, typo }, index) => ({ session, typo, snippet: snippets[index] }));
  const { columns, isTTY } = process.stdout;
  print(listingLines(rows, { now: catalog.host.now(), columns, words: isTTY ? wordsOf(query) : [], sizes: sort === 'size' }));
  if (catalog.cache.entries.size === 0)
    say(`There are no sessions in ${catalog.home.projects}. To try reprise without any: reprise --demo`);
  else if (hits.length === 0 && limit !== 0 && process.stderr.isTTY) say('No session matches.');
}

function parseLimit(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}
