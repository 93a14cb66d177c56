import type { Catalog } from '../catalog/catalog.ts';
import { Failure } from '../session/failure.ts';
import { fold } from '../session/fold.ts';
import type { Session } from '../session/session.ts';
import { safeLine } from '../text/safe.ts';
import { count } from '../text/units.ts';

const LONGEST_NAME = 200;

/** A name as it will be stored. Claude Code shows it too, so it must be one plain line. */
export function checkedName(text: string): string {
  const name = text.trim();
  if (!name) throw new Failure('A name cannot be blank.');
  if (safeLine(name) !== name) throw new Failure('A name must be one line, with no control characters.');
  if (name.length > LONGEST_NAME) throw new Failure(`A name can have at most ${LONGEST_NAME} characters.`);
  return name;
}

/** A warning if sessions other than `own` already answer to a name. */
export function nameClashes({ sessions }: Catalog, name: string, own?: Session): string[] {
  const wanted = fold(name);
  const others = sessions.filter(({ id, title }) => id !== own?.id && fold(title) === wanted);
  if (others.length === 0) return [];
  const who = others.length === 1 ? `Session ${others[0]?.id} is` : `${count(others.length, 'other session')} are`;
  return [`${who} already called "${name}", so a command that changes one of them will need its id.`];
}
