import { ifPresent, type Report } from '../claude/disk.ts';
import { updateNotes } from '../vault/notes.ts';
import type { Vault } from '../vault/vault.ts';
import type { Snapshot } from './snapshot.ts';

/** Notes each crash that only a dead process's record shows, since Claude Code may clear that record. */
export function rememberCrashes(snapshot: Snapshot, vault: Vault, report: Report): void {
  const { crashes } = snapshot.survey.processes;
  for (const { id, flags, notes, modifiedAt } of crashes.size > 0 ? snapshot.where(({ id }) => crashes.has(id)) : []) {
    const at = crashes.get(id)?.lastSeenAt;
    if (at === undefined || at === notes.crash?.at || !flags.includes('was-open')) continue;
    ifPresent(vault.data, () => updateNotes(vault, id, { crash: { at, modifiedAt } }), report);
  }
}
