import { Unresolved } from '../catalog/resolve.ts';
import { ignore } from '../claude/disk.ts';
import { codeOf, EXIT, Failure, messageOf, type Problem } from '../session/failure.ts';
import { listingLines } from '../text/listing.ts';
import { safeJson, safeText } from '../text/safe.ts';
import { type Line, paint, paletteFor } from '../text/span.ts';

const MOST_CANDIDATES = 20;
const MOST_PROBLEMS = 3;
const ITEMS_AT_ONCE = 80;

const REMEDIES: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space and try again.',
  EDQUOT: 'The disk quota is used up. Free some space and try again.',
  EMFILE: 'Too few file descriptors are allowed. Raise `ulimit -n` and try again.',
};

/** Data, to standard output. Text is made safe here; styled lines already are. */
export function print(content: string | Line[]): void {
  write(process.stdout, content);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${safeJson(value, process.stdout.isTTY ? 2 : undefined)}\n`);
}

/** An array, printed a part at a time: building ten thousand items as one string takes twice as long. */
export function printJsonArray<T>(items: Iterable<T>, toJson: (item: T) => unknown): void {
  if (process.stdout.isTTY) {
    printJson(Array.from(items, toJson));
    return;
  }
  const part: unknown[] = [];
  let opening = '[';
  const flush = (): Buffer => Buffer.from(safeJson(part.splice(0))).fill(opening, 0, 1);
  for (const item of items) {
    if (part.length === ITEMS_AT_ONCE) {
      process.stdout.write(flush().subarray(0, -1));
      opening = ',';
    }
    part.push(toJson(item));
  }
  process.stdout.write(Buffer.concat([flush(), Buffer.from('\n')]));
}

/** Everything that is not data, to standard error. */
export function say(content: string | Line[] | null | undefined): void {
  if (content) write(standardError(), content);
}

/** For writing, which is allowed to fail. Node opens it on first use, and most runs can save that millisecond. */
export function standardError(): NodeJS.WriteStream {
  return process.stderr.off('error', ignore).on('error', ignore);
}

/** Names the files that an answer had to do without. */
export function sayProblems(problems: Problem[]): void {
  const byPath = [...new Map(problems.map(({ path, message }) => [path, message]))];
  for (const [path, message] of byPath.slice(0, MOST_PROBLEMS)) say(message.includes(path) ? message : `${path}: ${message}`);
  if (byPath.length > MOST_PROBLEMS) say(`And ${byPath.length - MOST_PROBLEMS} more: see reprise doctor.`);
}

/** Tells the user what went wrong, never with a stack trace, and gives the exit code. */
export function reportError(error: unknown): number {
  say(process.env.REPRISE_DEBUG && error instanceof Error ? error.stack : messageOf(error));
  say(REMEDIES[codeOf(error) ?? '']);
  if (error instanceof Unresolved) {
    const rows = error.candidates.slice(0, MOST_CANDIDATES).map((session) => ({ session }));
    say(listingLines(rows, { now: Date.now(), columns: process.stderr.columns, wholeIds: true }));
    if (new Set(error.candidates.map(({ id }) => id)).size < error.candidates.length) {
      say(`Where an id repeats, name the transcript instead:\n${rows.map(({ session }) => session.path).join('\n')}`);
    }
    if (rows.length === 0) say('Search for it with: reprise list WORDS');
  }
  return error instanceof Failure ? error.exitCode : EXIT.failed;
}

/** `reprise list | head` is no error, and work in hand still finishes. */
export function endQuietlyOnClosedPipe(): void {
  process.stdout.on('error', (error) => {
    if (['EPIPE', 'EIO', 'ERR_STREAM_DESTROYED'].includes(codeOf(error) ?? '')) return;
    process.once('exit', () => {
      process.exitCode = reportError(error);
    });
  });
}

function write(stream: NodeJS.WriteStream, content: string | Line[]): void {
  const palette = paletteFor(stream.isTTY, process.env);
  const lines = typeof content === 'string' ? [safeText(content)] : content.map((line) => paint(line, palette));
  if (lines.length > 0) stream.write(`${lines.join('\n')}\n`);
}
