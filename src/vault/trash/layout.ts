import { join } from 'node:path';
import type { Vault } from '../vault.ts';

export function trashRoot({ data }: Vault): string {
  return join(data, 'trash');
}

/** Names the batch that is being moved, and exists only for that long. */
export function journalFile(vault: Vault): string {
  return join(trashRoot(vault), 'moving.json');
}

/** A batch is named after its time, so that expiry needs only a listing: `20270102-095348-123`. */
export function batchName(at: number): string {
  return new Date(at).toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
}

/** NaN for anything that is not a batch. */
export function batchTime(name: string): number {
  const iso = name.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-(\d{3})$/, '$1-$2-$3T$4:$5:$6.$7Z');
  return iso === name ? Number.NaN : Date.parse(iso);
}
