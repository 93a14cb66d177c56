import { Catalog } from '../catalog/catalog.ts';
import { briefly } from '../catalog/optimiser.ts';
import { EXIT } from '../session/failure.ts';
import { fold } from '../session/fold.ts';
import type { Host } from '../session/host.ts';
import { FILTERS, IS_VALUES } from '../session/query.ts';
import type { Session } from '../session/session.ts';
import { safeLine } from '../text/safe.ts';
import { COMMANDS, commandNamed } from './commands.ts';
import { Invocation } from './invocation.ts';
import { buildCommand, buildRoot } from './program.ts';

const MOST_SESSIONS = 200;
const UNNAMED_OFFERED = 10;

type Candidate = [word: string, description: string];

/** The sessions that a command can act on, where that is not all of them. */
const RELEVANT: Record<string, (session: Session) => boolean> = {
  approve: ({ pending }) => pending !== null,
  answer: ({ pending }) => pending !== null,
  reject: ({ pending }) => pending !== null,
  unpin: ({ flags }) => flags.includes('pinned'),
};

/** Prints what may replace the last of the words typed after `reprise`: a word, a tab and a description on each line. */
export async function complete(host: Host, words: string[]): Promise<number> {
  const typed = fold(words.at(-1) ?? '');
  const matches = ([word]: Candidate): boolean => fold(word).startsWith(typed);
  const found = (await candidates(host, words.slice(0, -1), typed)).filter(matches).slice(0, MOST_SESSIONS);
  process.stdout.write(found.map(([word, description]) => `${word}\t${safeLine(description)}\n`).join(''));
  return EXIT.done;
}

async function candidates(host: Host, [name, ...earlier]: string[], typed: string): Promise<Candidate[]> {
  if (name === undefined && !typed.startsWith('-')) return COMMANDS.map(({ name, summary }) => [name, summary]);
  const entry = commandNamed(name);
  const command = await (entry ? buildCommand(entry, new Invocation(host)) : buildRoot(new Invocation(host)));
  if (earlier.includes('--')) return [];
  if (typed.startsWith('-')) return command.options.map(({ long = '', description }) => [long, description]);

  const takesValue = (word?: string): boolean => command.options.some(({ long, required }) => required && long === word);
  if (takesValue(earlier.at(-1))) return bare(command.options.find(({ long }) => long === earlier.at(-1))?.argChoices);
  const position = earlier.filter((word, index) => !word.startsWith('-') && !takesValue(earlier[index - 1])).length;
  const last = command.registeredArguments.at(-1);
  const argument = command.registeredArguments[position] ?? (last?.variadic ? last : undefined);
  if (/^(query|filter)/i.test(argument?.name() ?? '')) {
    return bare(typed.startsWith('is:') ? IS_VALUES.map((value) => `is:${value}`) : FILTERS.map((filter) => `${filter}:`));
  }
  return /^session/i.test(argument?.name() ?? '')
    ? briefly(() => sessions(host, RELEVANT[name ?? ''], typed))
    : bare(argument?.argChoices);
}

async function sessions(host: Host, relevant: ((session: Session) => boolean) | undefined, typed: string): Promise<Candidate[]> {
  const catalog = new Catalog(host);
  catalog.cache.withText = false;
  await catalog.refresh();
  await catalog.close();
  const usable = catalog
    .where(({ id, name }) => id.startsWith(typed) || fold(name ?? '').startsWith(typed))
    .filter((session) => !session.flags.includes('empty') && (relevant?.(session) ?? true));
  // A name that would not come back as the same argument is offered by its id.
  const typeable = ({ name }: Session): boolean => name !== null && name === safeLine(name) && !name.startsWith('-');
  const byName = new Map(
    usable
      .filter(typeable)
      .toReversed()
      .map((session) => [session.title, session]),
  );
  const byId = usable.filter(
    (session) => (typed ? session.id.startsWith(typed) : !typeable(session)) && /^[\w-]+$/.test(session.id),
  );
  return [
    ...[...byName.values()].reverse().map((session): Candidate => [session.title, `${session.place}, ${session.state}`]),
    // A letter or two is the start of a name far more often than of an id.
    ...(typed && typed.length < 4 && [...byName.keys()].some((name) => fold(name).startsWith(typed)) ? [] : byId)
      .slice(0, UNNAMED_OFFERED)
      .map(({ id, title }): Candidate => [id, title]),
  ];
}

function bare(words: readonly string[] = []): Candidate[] {
  return words.map((word) => [word, '']);
}
