import type { Transcript } from '../../../src/demo/transcript.ts';
import { Corpus } from './corpus.ts';
import { Random } from './random.ts';

const ROWS_AT_START = { skill_listing: 0.1, prompt_snapshot: 0.5, agent_listing_delta: 0.03, environment: 0.01 };
const LARGEST_START = 110_000;

/**
 * Writes the bulk of a conversation. The mix follows real transcripts: a row is about 3 KB, tool results are most
 * of the bytes and hold their text twice, and what a person would read is about 2%.
 */
export class Author {
  readonly random: Random;
  readonly corpus: Corpus;
  #language: 'prose' | 'foreign' = 'prose';
  #files: string[] = [];

  constructor(seed: number) {
    this.random = new Random(seed);
    this.corpus = new Corpus(this.random);
  }

  /** Yields the text of whole turns that come to about `bytes`, in pieces. More rows can be added between the pieces. */
  *write(transcript: Transcript, cwd: string, bytes: number) {
    this.#language = this.random.chance(0.08) ? 'foreign' : 'prose';
    this.#files = Array.from({ length: 40 }, () => `${cwd}/${this.corpus.path()}`);
    transcript.prompt(this.prompt());
    this.#start(transcript, Math.min(LARGEST_START, bytes / 4));
    for (let written = 0; ; ) {
      const text = transcript.flush();
      written += text.length;
      yield text;
      if (written >= bytes) break;
      if (this.random.chance(0.11)) this.#nextTurn(transcript);
      this.#step(transcript, bytes - written);
    }
    yield transcript.reply(this.reply()).flush();
  }

  prompt() {
    return `${this.corpus.title()}: ${this.#prose(70, 220)}`;
  }

  reply() {
    return this.#prose(480, 820);
  }

  #prose(median: number, mean: number) {
    return this.corpus.text(this.#language, this.random.logNormal(median, mean));
  }

  /** What Claude Code records about its own prompt and tools after the first message. */
  #start(transcript: Transcript, bytes: number) {
    for (const [type, share] of Object.entries(ROWS_AT_START))
      transcript.attachment({ type, content: this.corpus.text('prose', Math.ceil(bytes * share)) });
    transcript.note('api-request-shape', { shape: this.corpus.text('code', Math.ceil(bytes * 0.35)) });
  }

  #nextTurn(transcript: Transcript) {
    const { random, corpus } = this;
    transcript.reply(this.reply()).link({ type: 'system', subtype: 'turn_duration', durationMs: random.below(90_000) });
    transcript.note('last-prompt', { lastPrompt: corpus.title(), leafUuid: transcript.leaf });
    if (random.chance(0.02)) transcript.compact(corpus.text('prose', 6000));
    const backups = this.#files.slice(0, random.below(5)).map((path) => [path, { backupFileName: random.uuid(), version: 1 }]);
    const snapshot = { trackedFileBackups: Object.fromEntries(backups) };
    transcript.row({ type: 'file-history-snapshot', messageId: transcript.leaf, snapshot, isSnapshotUpdate: false });
    if (random.chance(0.99)) return transcript.prompt(this.prompt());
    const source = { type: 'base64', media_type: 'image/png', data: corpus.text('base64', random.logNormal(80_000, 150_000)) };
    return transcript.prompt([
      { type: 'text', text: this.prompt() },
      { type: 'image', source },
    ]);
  }

  /** One request to the model, its tool call and the result. */
  #step(transcript: Transcript, room: number) {
    const { random, corpus } = this;
    if (random.chance(0.3)) transcript.note('api-request-route', { route: 'direct', requestId: random.uuid() });
    if (random.chance(0.2)) {
      const thought = { type: 'thinking', thinking: this.#prose(300, 700), signature: corpus.text('base64', 500) };
      transcript.assistant(thought);
    }
    if (random.chance(0.45)) transcript.say(this.#prose(80, 105));
    const output = (kind: 'code' | 'log', median: number, mean: number) =>
      corpus.text(kind, Math.min(room, 60_000, random.logNormal(median, mean)));
    const filePath = random.favour(this.#files);
    const kind = random.next();
    if (kind < 0.38) {
      const input = { command: `npm test -- ${corpus.path()}`, description: corpus.title() };
      transcript.call('Bash', input).started();
      transcript.result(output('log', 300, 1200));
    } else if (kind < 0.62) {
      const content = output('code', 2500, 5000);
      transcript
        .call('Read', { file_path: filePath })
        .result(content, { details: { type: 'text', file: { filePath, content } } });
    } else if (kind < 0.86) {
      const [oldString, newString] = [output('code', 250, 500), output('code', 350, 700)];
      const details = { filePath, oldString, newString, originalFile: output('code', 5000, 9000), userModified: false };
      transcript.call('Edit', { file_path: filePath, old_string: oldString, new_string: newString }).started();
      transcript.result(`The file ${filePath} has been updated.`, { details });
    } else if (kind < 0.9) {
      const content = output('code', 1400, 2200);
      transcript.call('Write', { file_path: filePath, content }).started();
      transcript.result(`File created at ${filePath}`, { details: { type: 'create', filePath, content } });
    } else transcript.call('Grep', { pattern: corpus.word(), output_mode: 'content' }).result(output('code', 300, 900));
    if (random.chance(0.08))
      transcript.attachment({ type: 'hook_success', hookName: 'PostToolUse', stdout: output('log', 90, 120) });
  }
}
