import { renameSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Context } from '../catalog/context.ts';
import { usualPlaces } from '../claude/belongings.ts';
import type { Copying } from '../vault/files/mirror.ts';
import { look } from '../vault/files/tree.ts';
import { keepSideFiles, keepSpare, keepTranscript, placeInPin } from '../vault/pinning.ts';
import { pinFolder, pinnedTranscript } from '../vault/pins.ts';

/** Brings a pin up to date with the sessions that have its id. Gives the place of an earlier transcript that it set aside. */
export function* refreshPin({ home, vault }: Context, id: string, paths: string[]): Copying<string | undefined> {
  const old = pinnedTranscript(vault, id);
  if (!old) return undefined;
  const pin = pinFolder(vault, id);
  const present = paths.filter((path) => path !== old && look(path));
  const transcript = present.find((path) => placeInPin(pin, path) === old) ?? present[0];
  if (!transcript) return yield* keepSpare(old);

  // `/cd`, leaving a worktree and re-homing all file a session under another folder.
  const kept = placeInPin(pin, transcript);
  if (kept !== old) renameSync(dirname(old), dirname(kept));
  const earlier = (yield* keepTranscript(transcript, kept)) ?? (yield* keepSpare(kept));
  yield* keepSideFiles(home, kept, usualPlaces(home, transcript));
  return earlier;
}
