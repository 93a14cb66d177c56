import { renameSync } from 'node:fs';
import type { Catalog } from '../catalog/catalog.ts';
import type { Belongings } from '../claude/belongings.ts';
import { ignore } from '../claude/disk.ts';
import { EXIT, Failure } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { clearDraft } from '../vault/files/draft.ts';
import { inBackground } from '../vault/files/mirror.ts';
import { look } from '../vault/files/tree.ts';
import { keepSideFiles, keepTranscript, placeInPin } from '../vault/pinning.ts';
import { pinFolder, pinnedTranscript } from '../vault/pins.ts';
import { type Account, Bulk, callOut, type OnProgress, type Outcome, subject } from './bulk.ts';
import { takeStock } from './purge/candidates.ts';
import { refreshPin } from './refresh-pin.ts';
import { inTurn } from './turn.ts';

export interface PinPlan extends Account {
  /** Those that will change. */
  sessions: Session[];
}

export interface PinOutcome extends Outcome {
  sessions: Session[];
}

export function planPin(catalog: Catalog, wanted: Session[]): PinPlan {
  const [pinned, sessions] = byPin(catalog, wanted);
  const summary = sessions.length > 0 ? [`Keep ${subject(sessions)} from Claude Code's sweep.`] : [];
  return { summary: [...summary, ...callOut('Already pinned', pinned)], warnings: [], sessions };
}

export async function runPin(catalog: Catalog, plan: PinPlan, onProgress?: OnProgress): Promise<PinOutcome> {
  const bulk = new Bulk('pinned', plan.sessions.length, onProgress);
  if (plan.sessions.length === 0) return { ...bulk.outcome(plan.summary), sessions: [] };
  const stock = await takeStock(catalog);
  const sessions = await inTurn(catalog, () => bulk.each(plan.sessions, (session) => pin(catalog, session, stock)));
  await catalog.refresh({ only: sessions.map(({ path }) => path) });
  return { ...bulk.outcome([sessions.length > 0 ? `Pinned ${subject(sessions)}.` : 'Nothing was pinned.']), sessions };
}

/** These sessions as they are now: the pinned ones, and the others. */
export function byPin(catalog: Catalog, wanted: Session[]): [Session[], Session[]] {
  const sessions = catalog.recheck([...new Set(wanted.map(({ path }) => path))]);
  if (sessions.length === 0 && wanted.length > 0) throw new Failure(`Too late: ${subject(wanted)} already went.`, EXIT.notFound);
  const isPinned = ({ flags }: Session): boolean => flags.includes('pinned');
  return [sessions.filter(isPinned), sessions.filter((session) => !isPinned(session))];
}

async function pin(catalog: Catalog, { id, path }: Session, stock: Belongings): Promise<void> {
  const folder = pinFolder(catalog.vault, id);
  const other = pinnedTranscript(catalog.vault, id);
  if (other === placeInPin(folder, path)) return;
  if (other) throw new Failure('Another transcript with its id is pinned. Branch this one, and pin the branch.');
  const draft = look(folder) ? folder : clearDraft(folder);
  const kept = placeInPin(draft, path);
  const lasting = stock.of(id).flatMap((belonging) => (belonging.temporary ? [] : belonging.path));
  await inBackground(keepSideFiles(catalog.home, kept, lasting));
  await inBackground(keepTranscript(path, kept));
  if (draft !== folder) renameSync(draft, folder);
  // The pin stands without its spare copy, and upkeep says so if that cannot be made.
  await inBackground(refreshPin(catalog, id, [path])).catch(ignore);
}
