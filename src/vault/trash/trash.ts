import { renameSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { isOwnFolder, temporaryRoot } from '../../claude/belongings.ts';
import { ifPresent, ignore, listFolder } from '../../claude/disk.ts';
import type { ClaudeHome } from '../../claude/home.ts';
import { Failure } from '../../session/failure.ts';
import type { Host } from '../../session/host.ts';
import { makePrivateFolder } from '../atomic.ts';
import { readDocument, writeDocument } from '../document.ts';
import { clearDraft, draftOf, isDraft, retire } from '../files/draft.ts';
import { atOnce, type Copying, eraseMirrored, mirror } from '../files/mirror.ts';
import { erase, isDuplicate, look } from '../files/tree.ts';
import type { Vault } from '../vault.ts';
import { batchFolder, type Part, partsOf, type Roots, readBatch, slotFolder, type TrashItem, writeManifest } from './batch.ts';
import { batchTime, journalFile } from './layout.ts';

const JournalSchema = v.object({
  batch: v.pipe(
    v.string(),
    v.check((name) => batchTime(name) > 0, 'names no batch'),
  ),
});

/**
 * Moves things in and out of the trash, for a caller that has its turn. Nothing is taken from one place until all of
 * it is in the other, and the transcript leaves Claude Code's folder first and returns last. So at every instant a
 * session is whole there if its transcript is there, and whole in the trash if not.
 */
export class Trash {
  readonly roots: Roots;
  readonly #vault: Vault;

  constructor({ host, home, vault }: { host: Host; home: ClaudeHome; vault: Vault }) {
    this.roots = { claude: home.root, data: vault.data, temporary: temporaryRoot(host) };
    this.#vault = vault;
  }

  /** Runs moves of one batch under the journal, which tells the next run where to look if this one is killed. */
  async moving<T>(batch: string, work: () => Promise<T>): Promise<T> {
    writeDocument(journalFile(this.#vault), { batch });
    const result = await work().catch((error) => {
      ifPresent(batch, () => this.recover(), ignore);
      throw error;
    });
    this.#close(batch);
    return result;
  }

  /** Finishes or undoes each move that a dead process left half done. */
  recover(): void {
    const { batch } = readDocument(journalFile(this.#vault), JournalSchema) ?? {};
    if (batch === undefined) return;
    for (const item of readBatch(this.#vault, batch).items) ifPresent(item.id, () => this.settle(item), ignore);
    this.#close(batch);
  }

  /** Leaves an item in one place only, going by where its transcript is. If each place has its own, both stay. */
  settle(item: TrashItem): void {
    const standing = this.standing(item);
    if (standing === 'absent') this.#clearOrigins(item);
    if (standing !== 'same') return;
    atOnce(this.copyOut(item, 0));
    this.drop(item);
  }

  /** How what is at the transcript's own path compares with the one in the trash. */
  standing(item: TrashItem): 'absent' | 'same' | 'different' {
    const transcript = this.transcriptOf(item);
    const stats = transcript && look(transcript.origin);
    if (!stats) return 'absent';
    return isDuplicate({ path: transcript.origin, stats }, transcript.held) ? 'same' : 'different';
  }

  transcriptOf(item: TrashItem): Part | undefined {
    return item.kind === 'session' ? this.parts(item)[0] : undefined;
  }

  /** The first half of a purge, which takes nothing away. */
  *copyIn(item: TrashItem, kept: ReadonlySet<string>): Copying {
    const slot = slotFolder(this.#vault, item);
    const parts = partsOf(item, this.roots, draftOf(slot));
    makePrivateFolder(draftOf(slot));
    for (const part of parts) {
      // A swept session's transcript lies inside its pin, and is moved by itself.
      const others = parts.filter((other) => other !== part).map(({ origin }) => origin);
      yield* mirror(part.origin, part.held, { except: new Set([...kept, ...others]) });
    }
    renameSync(draftOf(slot), slot);
  }

  /** The second half. If it cannot begin, the copy is dropped and the session stays as it is. */
  takeAway(item: TrashItem): void {
    const transcript = this.transcriptOf(item);
    try {
      if (transcript && this.standing(item) === 'different') throw new Failure('It changed while it was being moved.');
      if (transcript) ifPresent(transcript.origin, () => unlinkSync(transcript.origin));
    } catch (error) {
      this.drop(item);
      throw error;
    }
    this.#clearOrigins(item);
  }

  /** The first half of a restore. Nothing is written over, and no file comes back old enough to be swept. */
  *copyOut(item: TrashItem, notBefore: number): Copying {
    const transcript = this.transcriptOf(item);
    const foreign = look(this.roots.temporary) !== undefined && !isOwnFolder(this.roots.temporary);
    for (const { root, origin, held } of this.parts(item).reverse()) {
      if (!look(held) || (root === 'temporary' && foreign)) continue;
      const clash = origin === transcript?.origin ? 'leave' : 'beside';
      yield* mirror(held, origin, { clash, notBefore: root === 'data' ? 0 : notBefore });
    }
  }

  /** Deletes the trash's copy of an item, whole or begun. */
  drop(item: TrashItem): void {
    const slot = slotFolder(this.#vault, item);
    erase(look(slot) ? retire(slot) : draftOf(slot));
  }

  parts(item: TrashItem): Part[] {
    return partsOf(item, this.roots, slotFolder(this.#vault, item));
  }

  /** What cannot be deleted is a second copy, which `clean` finds as a leftover. */
  #clearOrigins(item: TrashItem): void {
    for (const { origin, held } of this.parts(item)) {
      ifPresent(origin, () => clearDraft(origin), ignore);
      ifPresent(origin, () => eraseMirrored(origin, held), ignore);
    }
  }

  /** The manifest is cut down to what the batch still holds, so that no other session's title stays in it. */
  #close(id: string): void {
    const folder = batchFolder(this.#vault, id);
    const batch = readBatch(this.#vault, id);
    for (const { name } of listFolder(folder)) if (isDraft(name) || name.endsWith('.tmp')) erase(join(folder, name));
    if (batch.items.length === 0) erase(folder);
    else ifPresent(folder, () => writeManifest(this.#vault, batch), ignore);
    rmSync(journalFile(this.#vault), { force: true });
  }
}
