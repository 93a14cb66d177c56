import type { Catalog } from '../catalog/catalog.ts';
import { ifPresent, ignore } from '../claude/disk.ts';
import { userHome } from '../claude/home.ts';
import { readSubagents } from '../claude/subagents.ts';
import { lastExchange } from '../claude/transcript/last-exchange.ts';
import type { Session } from '../session/session.ts';
import type { Details } from '../text/details.ts';
import { readDecisions } from '../vault/decisions.ts';
import { outlookFor } from './outlook.ts';

/** Everything that the preview and `show` say about a session. `quick` leaves out what needs its transcript or subagents read. */
export function describe(catalog: Catalog, session: Session, { quick = false } = {}): Details {
  const { id, path, parentId } = session;
  const problems: string[] = [];
  return {
    session,
    now: catalog.host.now(),
    home: userHome(catalog.host),
    outlook: outlookFor(catalog, session),
    exchange: quick ? undefined : ifPresent(path, () => lastExchange(path), ignore),
    subagents: quick ? session.stalled : readSubagents(path, session.facts),
    parent: parentId === null ? undefined : catalog.where((other) => other.id === parentId)[0],
    branches: catalog.where((other) => other.parentId === id),
    decisions:
      ifPresent(
        id,
        () => readDecisions(catalog.vault, id),
        ({ message }) => problems.push(message),
      ) ?? [],
    problems,
  };
}
