import { typoMatcher } from '../catalog/typos.ts';
import { COMMANDS } from './commands.ts';

const SYNONYMS = new Map(
  Object.entries({ ls: 'list', search: 'list', rm: 'purge', delete: 'purge', fork: 'branch', restore: 'trash restore' }),
);

/** Any first word may be a query, so one that looks like a mistyped command gets a hint and no error. */
export function suggestCommand(word = ''): string | undefined {
  const resembles = typoMatcher(word);
  const near = COMMANDS.find(({ name }) => name[0] === word[0] && Math.abs(name.length - word.length) <= 1 && resembles(name));
  const name = SYNONYMS.get(word) ?? near?.name;
  return name && `"${word}" is not a command. Did you mean: reprise ${name}`;
}
