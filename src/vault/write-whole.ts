import { rmSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { listFolder } from '../claude/disk.ts';
import { UNFINISHED } from '../claude/store.ts';
import { isAbandoned, makePrivateFolder, uniqueName } from './atomic.ts';

const BATCH = 2 ** 19;

/** Creates a file of any size whole or not at all, for its owner alone, and reports how much is written as it goes. */
export async function writeWhole(
  path: string,
  pieces: Iterable<string | Buffer>,
  onProgress: (done: number) => void,
): Promise<void> {
  const folder = dirname(path);
  makePrivateFolder(folder);
  removeAbandoned(folder);
  const temporary = join(folder, `${UNFINISHED}${uniqueName()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  const file = await open(temporary, 'ax', 0o600);
  const stopWatching = onExit(discard);
  try {
    let done = 0;
    for (const batch of batched(pieces)) {
      await file.appendFile(batch);
      done += batch.length;
      onProgress(done);
    }
    await file.sync();
    await rename(temporary, path);
  } finally {
    discard();
    stopWatching();
    await file.close();
  }
}

function* batched(pieces: Iterable<string | Buffer>): Generator<string | Buffer> {
  let text = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece;
    if (typeof piece === 'string' && text.length < BATCH) continue;
    yield text;
    text = '';
    if (typeof piece !== 'string') yield piece;
  }
  yield text;
}

/** Only `kill -9` or a power cut leaves one. */
function removeAbandoned(folder: string): void {
  for (const { name } of listFolder(folder)) {
    if (name.startsWith(UNFINISHED) && isAbandoned(name)) rmSync(join(folder, name), { force: true });
  }
}
