import type { Catalog } from '../catalog/catalog.ts';
import { EXIT, Failure } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { count, duration, size } from '../text/units.ts';
import { totalBytes } from '../vault/trash/batch.ts';
import { type Account, Bulk, callOut, contents, type OnProgress, type Outcome, quoted, subject } from './bulk.ts';
import { type Candidate, type Choice, gather, takeStock } from './purge/candidates.ts';
import { findLeftovers } from './purge/leftovers.ts';
import { deleteForGood, moveToTrash } from './purge/remove.ts';
import { whySpared } from './purge/spared.ts';
import { inTurn, isFullDisk } from './turn.ts';

const NO_ROOM =
  'The disk is too full to move more to the trash.\nMake room with reprise trash empty, or skip the trash with --permanent.';

export interface PurgePlan extends Account {
  candidates: Candidate[];
  bytes: number;
  permanent: boolean;
}

export interface PurgeOutcome extends Outcome {
  /** Null if nothing went to the trash. */
  batch: string | null;
  purged: Candidate[];
  bytes: number;
  freed: number;
}

export interface PurgeOptions {
  permanent?: boolean;
  /** Leave out the sessions that are running, instead of refusing all. */
  skipRunning?: boolean;
  onProgress?: OnProgress;
}

export async function planPurge(catalog: Catalog, sessions: Session[], options: PurgeOptions = {}): Promise<PurgePlan> {
  if (!catalog.complete) await catalog.refresh();
  const current = catalog.recheck([...new Set(sessions.map(({ path }) => path))]);
  if (current.length === 0) throw new Failure(`Nothing to purge: ${subject(sessions)} already went.`, EXIT.notFound);
  const running = current.filter(({ holder }) => holder);
  if (running.length > 0 && (!options.skipRunning || running.length === current.length)) {
    const reasons = running.map((session) => `${quoted(session)} is running (pid ${session.holder?.pid}).`);
    throw new Failure(`${reasons.join('\n')}\nClaude Code would go on writing to a purged session. Exit it first.`);
  }
  const choices = current
    .filter(({ holder }) => !holder)
    .map((session): Choice => ({ id: session.id, reason: 'chosen', session }));
  const candidates = await gather(catalog, await takeStock(catalog), choices, options.onProgress);
  const plan = describePurge(catalog, candidates, options.permanent ?? false);
  return { ...plan, warnings: [...plan.warnings, ...callOut('Running, so left alone', running)] };
}

export function describePurge({ config }: Catalog, candidates: Candidate[], permanent: boolean): PurgePlan {
  const bytes = totalBytes(candidates);
  const what = `${contents(candidates, isSession)} (${size(bytes)})`;
  const sessions = candidates.flatMap(({ session }) => session ?? []);
  const kept = candidates.reduce((sum, candidate) => sum + (candidate.session ? candidate.kept.size : 0), 0);
  const summary = permanent
    ? [`Delete ${what} for good. This cannot be undone.`]
    : [`Move ${what} to the trash.`, `The space returns only when the trash is emptied, or after ${duration(config.trashFor)}.`];
  if (kept > 0) summary.push(`Leave ${count(kept, 'tool result')} that another session still names.`);
  const warnings = [
    ...callOut(
      'Pinned, and the pin goes too',
      sessions.filter(({ flags }) => flags.includes('pinned')),
    ),
    ...callOut(
      'Named',
      sessions.filter(({ name }) => name),
    ),
    ...callOut(
      'Deferred, with a call that awaits a decision',
      sessions.filter(({ pending }) => pending),
    ),
  ];
  return { summary, warnings, candidates, bytes, permanent };
}

/** Runs a purge or a clean. The plan says which sessions; their files and their state are looked at afresh. */
export async function runPurge(catalog: Catalog, plan: PurgePlan, onProgress?: OnProgress): Promise<PurgeOutcome> {
  const bulk = new Bulk('purged', plan.candidates.length, onProgress);
  let [batch, freed]: [string | null, number] = [null, 0];
  const purged = await inTurn(
    catalog,
    async (trash) => {
      const things = await stillToGo(catalog, plan, bulk);
      if (plan.permanent) return bulk.each(things, (thing) => (freed += deleteForGood(catalog, thing)));
      if (things.length === 0) return [];
      const kind = things.some(({ reason }) => reason === 'chosen') ? 'purge' : 'clean';
      const result = await moveToTrash(catalog, trash, { kind, things, bulk });
      if (result.moved.length > 0) batch = result.batch;
      return result.moved;
    },
    { freesSpace: plan.permanent },
  ).catch((error) => {
    throw isFullDisk(error) && !plan.permanent ? new Failure(NO_ROOM, EXIT.failed) : error;
  });
  await catalog.refresh({ only: purged.flatMap(({ session }) => session?.path ?? []) });
  if (plan.permanent) await catalog.save();

  const [what, bytes] = [contents(purged, isSession), totalBytes(purged)];
  const done = plan.permanent
    ? `Deleted ${what} for good, freeing ${size(freed)}.`
    : `Moved ${what} (${size(bytes)}) to the trash.`;
  return { ...bulk.outcome([purged.length > 0 ? done : 'Nothing was purged.']), batch, purged, bytes, freed };
}

async function stillToGo(catalog: Catalog, { candidates }: PurgePlan, bulk: Bulk): Promise<Candidate[]> {
  await catalog.refresh();
  const stock = await takeStock(catalog);
  const sessions = new Map(catalog.sessions.map((session) => [session.path, session]));
  const leftovers = new Set(candidates.every(isSession) ? [] : findLeftovers(catalog, stock).map(({ id }) => id));
  const choices = candidates.flatMap((planned): Choice[] => {
    const session = sessions.get(planned.key) ?? null;
    if (planned.session ? !session : !leftovers.has(planned.id)) return [];
    const objection = session && objectionTo(session, planned);
    if (objection) bulk.skip(planned, objection);
    return objection ? [] : [{ id: planned.id, reason: planned.reason, session }];
  });
  return gather(catalog, stock, choices);
}

function objectionTo(session: Session, planned: Candidate): string | undefined {
  if (session.holder) return `It is running (pid ${session.holder.pid}).`;
  if (planned.reason === 'chosen') return undefined;
  if (whySpared(session)) return `It is now ${whySpared(session)}.`;
  return session.bytes === planned.session?.bytes ? undefined : 'It has been used since it was chosen.';
}

function isSession({ session }: Candidate): boolean {
  return session !== null;
}
