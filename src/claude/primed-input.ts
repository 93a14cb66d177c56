import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ignore } from './disk.ts';

/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TEMP_FOLDER = 70;

/**
 * A standard input that already holds its first line, so that a child reads that line even if reprise dies as it starts.
 * Node makes a pipe only while spawning, so this is a pair of connected sockets.
 */
export async function primedInput(firstLine: string): Promise<{ ours: Socket; theirs: Socket }> {
  const folder = mkdtempSync(join(Buffer.byteLength(tmpdir()) > LONGEST_TEMP_FOLDER ? '/tmp' : tmpdir(), 'reprise-'));
  const path = join(folder, 'input');
  const server = createServer({ pauseOnConnect: true });
  try {
    await once(server.listen(path), 'listening');
    const ours = connect(path);
    const [[theirs]] = await Promise.all([once(server, 'connection'), once(ours, 'connect')]);
    ours.on('error', ignore);
    await promisify<string, void>(ours.write.bind(ours))(firstLine);
    return { ours, theirs };
  } finally {
    server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
