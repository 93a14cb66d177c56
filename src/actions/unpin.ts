import { millisecondsInDay } from 'date-fns/constants';
import type { Catalog } from '../catalog/catalog.ts';
import { Failure } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { retire } from '../vault/files/draft.ts';
import { inBackground } from '../vault/files/mirror.ts';
import { erase, look, measure } from '../vault/files/tree.ts';
import { earlierFolder } from '../vault/pinning.ts';
import { pinFolder } from '../vault/pins.ts';
import type { Trash } from '../vault/trash/trash.ts';
import { Bulk, callOut, type OnProgress, subject } from './bulk.ts';
import { byPin, type PinOutcome, type PinPlan } from './pin.ts';
import { moveToTrash } from './purge/remove.ts';
import { putBack } from './put-back.ts';
import { refreshPin } from './refresh-pin.ts';
import { inTurn } from './turn.ts';

export function planUnpin(catalog: Catalog, wanted: Session[]): PinPlan {
  const [sessions, others] = byPin(catalog, wanted);
  const cutoff = catalog.host.now() - catalog.retention.days * millisecondsInDay;
  const summary = sessions.length > 0 ? [`Let Claude Code's sweep take ${subject(sessions)} again.`] : [];
  const warnings = [
    ...callOut(
      'Already swept, so put back for a few days',
      sessions.filter(({ swept }) => swept),
    ),
    ...callOut(
      'Old enough for the next sweep',
      sessions.filter(({ swept, modifiedAt }) => !swept && modifiedAt < cutoff),
    ),
    ...callOut(
      'The earlier transcripts that the pin kept go to the trash',
      sessions.filter(({ id }) => look(earlierFolder(pinFolder(catalog.vault, id)))),
    ),
  ];
  return { summary: [...summary, ...callOut('Not pinned', others)], warnings, sessions };
}

export async function runUnpin(catalog: Catalog, plan: PinPlan, onProgress?: OnProgress): Promise<PinOutcome> {
  const bulk = new Bulk('unpinned', plan.sessions.length, onProgress);
  if (plan.sessions.length === 0) return { ...bulk.outcome(plan.summary), sessions: [] };
  const sessions: Session[] = [];
  await inTurn(catalog, (trash) =>
    bulk.each(plan.sessions, async (session) => sessions.push(await unpin(catalog, trash, session))),
  );
  await catalog.refresh({ only: sessions.map(({ path }) => path) });
  return { ...bulk.outcome([sessions.length > 0 ? `Unpinned ${subject(sessions)}.` : 'Nothing was unpinned.']), sessions };
}

/** Unpinning deletes nothing that only the pin holds. */
async function unpin(catalog: Catalog, trash: Trash, pinned: Session): Promise<Session> {
  const session = putBack(catalog, pinned);
  const { id, project } = session;
  await inBackground(refreshPin(catalog, id, [session.path]));
  const pin = pinFolder(catalog.vault, id);
  const paths = [earlierFolder(pin)].filter(look);
  if (paths.length > 0) {
    const title = `Earlier transcripts of ${session.title}`;
    const things = [{ id, title, project, bytes: measure(paths).bytes, session: null, paths, kept: new Set<string>() }];
    const bulk = new Bulk('moved to the trash', 1);
    await moveToTrash(catalog, trash, { kind: 'unpin', things, bulk });
    if (bulk.warnings.length > 0) throw new Failure(bulk.warnings.join(' '));
  }
  if (look(pin)) erase(retire(pin));
  return session;
}
