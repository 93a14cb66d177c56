import type { Catalog } from '../../catalog/catalog.ts';
import type { Start } from '../../claude/child.ts';
import type { HeadlessRun } from '../../claude/headless.ts';
import type { Launch } from '../../claude/launch.ts';
import { findProgram } from '../../claude/program.ts';
import type { RunReport } from '../../session/decision.ts';
import { EXIT, Failure } from '../../session/failure.ts';
import type { Notes, Session } from '../../session/session.ts';
import { sessionLockName, tryLock } from '../../vault/lock.ts';
import { updateNotes } from '../../vault/notes.ts';
import { withScratch } from '../../vault/scratch.ts';
import { putBack } from '../put-back.ts';

/** Runs work on a session that no other reprise can touch meanwhile, unless the work lets go of it early. */
export async function holding<T>(
  catalog: Catalog,
  planned: Session,
  work: (session: Session, release: () => void) => Promise<T>,
): Promise<T> {
  programPath(catalog);
  const lock = tryLock(catalog.vault, sessionLockName(planned.id));
  if (lock.heldBy !== undefined)
    throw new Failure(
      `${planned.title} is running: reprise (pid ${lock.heldBy}) is working on it. Try again when it has finished.`,
    );
  let session = planned;
  try {
    session = putBack(catalog, planned);
    return await work(session, lock.release);
  } finally {
    lock.release();
    await catalog.refresh({ only: [session.path] });
  }
}

export function remember({ vault }: Catalog, { id }: Session, notes: Notes): void {
  if (Object.keys(notes).length > 0) updateNotes(vault, id, notes);
}

export function starting<T>(catalog: Catalog, launch: Launch, run: (start: Start) => Promise<T>): Promise<T> {
  return withScratch(catalog.vault, launch.files, () => run({ path: programPath(catalog), launch, host: catalog.host }));
}

/** What a headless run came to. Claude Code does not record an unavailable tool, so that is noted here. */
export function reportOn(catalog: Catalog, session: Session, { result, cancelled, complaint }: HeadlessRun): RunReport {
  const { pending } = catalog.current(session);
  if (cancelled) return { outcome: 'cancelled', result: null, pending };
  if (!result) return { outcome: 'failed', result: complaint, pending };
  const unavailableCall = result.kind === 'unavailable' ? pending?.id : undefined;
  if (unavailableCall !== session.notes.unavailableCall) remember(catalog, session, { unavailableCall });
  return { outcome: result.kind, result: result.text, pending };
}

function programPath({ config: { claudeCommand }, host, vault }: Catalog): string {
  const path = findProgram(claudeCommand, host);
  if (path) return path;
  const advice = `Install it (npm install -g @anthropic-ai/claude-code), or set claudeCommand in ${vault.configFile}.`;
  throw new Failure(`Claude Code is not installed: no program "${claudeCommand}" was found.\n${advice}`, EXIT.failed);
}
