import { appendFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../../../src/demo/home.ts';
import type { Project } from '../../../src/demo/project.ts';
import type { SessionSpec } from '../../../src/demo/session-spec.ts';
import { Transcript } from '../../../src/demo/transcript.ts';
import { Author } from './author.ts';

const DAY = 86_400_000;
// With the days for which a store is kept, still short of Claude Code's 30.
const OLDEST = 25 * DAY;
const LARGEST = 150e6;
const SIZES = { typical: [150_000, 600_000], small: [3000, 6000] } as const;
const UNFINISHED = ['interrupted', 'mid-tool', 'cancelled', 'failed', 'deferred', 'unavailable', 'empty'] as const;

/** The name of the newest session, in the folder where the programs start. */
export const NEWEST = 'zephyr-first-row';
/** The name of a session of middling age in another project, close enough to its file's end for Claude Code's picker. */
export const FAR = 'quokka-ledger-cutover';
/** A word in the middle of one conversation, and nowhere else. */
export const WORD = 'xylophonist';

export interface Shape {
  count: number;
  seed: number;
  sizes: keyof typeof SIZES;
}

/** Fills a home with sessions, and returns what a benchmark has to know of them. The seed fixes all but times and row ids. */
export function generate(home: Home, { count, seed, sizes }: Shape) {
  const author = new Author(seed);
  const { random } = author;
  const folders = makeFolders(home, author, Math.ceil(Math.sqrt(count)));
  const [here, elsewhere] = [(folders[0] as Project).git(), folders.at(-1) as Project];
  const add = (spec: SessionSpec, bytes: number, midway?: (transcript: Transcript) => unknown) =>
    addSession(
      home,
      author,
      { project: random.favour(folders), age: 600_000 + random.next() ** 1.5 * OLDEST, ...spec },
      bytes,
      midway,
    );
  const [median, mean] = SIZES[sizes];

  const landmarks = {
    newest: add({ project: here, age: 60_000, name: NEWEST }, median),
    far: add({ project: elsewhere, age: 9 * DAY, name: FAR }, median),
    word: add({}, mean, (transcript) => transcript.say(`The ${WORD} fixture is the one that fails.`)),
  };
  const others = Array.from({ length: count - Object.keys(landmarks).length }, () => {
    const state = random.chance(0.88) ? 'idle' : random.pick(UNFINISHED);
    if (state === 'empty') return add({ state }, 0);
    const headless = state === 'deferred' || state === 'unavailable' || random.chance(0.12);
    const spec: SessionSpec = {
      state,
      headless,
      exited: random.chance(0.99),
      ...(state === 'idle' && { reply: author.reply() }),
    };
    const name = random.chance(0.15) ? author.corpus.name() : undefined;
    const session = add(spec, Math.min(LARGEST, random.logNormal(median, mean)), (transcript) => {
      if (name) transcript.name(name);
      if (random.chance(0.05)) transcript.prLink(`https://github.com/example/app/pull/${random.below(9000)}`);
    });
    if (state === 'idle' && random.chance(0.08)) addSubagent(author, session, random.logNormal(median / 3, mean / 5));
    return session;
  });
  for (const folder of folders.slice(1, -1)) if (random.chance(0.04) && folder.branch !== 'main') folder.remove();

  const describe = ({ id, path, cwd }: (typeof others)[number]) => ({ id, path, cwd });
  return {
    cwd: here.path,
    newest: describe(landmarks.newest),
    far: describe(landmarks.far),
    word: describe(landmarks.word),
    sessions: [...Object.values(landmarks), ...others].map(({ id, state }) => ({ id, state })),
  };
}

/** Repositories, some with worktrees, and a few plain folders. */
function makeFolders(home: Home, { random, corpus }: Author, projects: number) {
  return Array.from({ length: projects }, (_, index) => home.project(`${corpus.word()}-${index}`)).flatMap((project) => {
    if (random.chance(0.1)) return [project];
    if (random.chance(0.4)) project.settings({ permissions: { allow: ['Bash(npm test:*)'] } });
    const worktrees = Array.from({ length: random.chance(0.3) ? 1 + random.below(5) : 0 }, () => project.worktree(corpus.name()));
    return [project.git(), ...worktrees];
  });
}

function addSession(home: Home, author: Author, spec: SessionSpec, bytes: number, midway?: (transcript: Transcript) => unknown) {
  const { random, corpus } = author;
  const { state = 'idle', name } = spec;
  const endsAt = Date.now() - Number(spec.age);
  const before = (transcript: Transcript) => {
    const pieces: string[] = [];
    let [written, midpoint] = [0, random.next() * bytes];
    transcript.at(endsAt - 60_000 - bytes);
    for (const piece of author.write(transcript, (spec.project as Project).path, bytes)) {
      if (pieces.push(piece) === 1 && !spec.headless && random.chance(0.85)) transcript.aiTitle(corpus.title());
      written += piece.length;
      if (written < midpoint) continue;
      midway?.(transcript);
      midpoint = Number.POSITIVE_INFINITY;
    }
    transcript.raw(pieces.join('')).at(endsAt - 2000);
  };
  const tokens = Math.min(190_000, 18_000 + Math.round(bytes / 12));
  const filled = { id: random.uuid(), step: 500, tokens, prompt: author.prompt(), ...(bytes > 0 && { before }), ...spec };
  const session = home.add(filled, (transcript) => name && transcript.name(name));
  return Object.assign(session, { state, endsAt });
}

function addSubagent(author: Author, session: ReturnType<typeof addSession>, bytes: number) {
  const { id, cwd, folder, endsAt } = session;
  const ending = author.random.chance(0.9) ? 'finished' : author.random.pick(['stalled', 'orphaned'] as const);
  const agentId = session.subagent(ending, author.corpus.title());
  if (ending !== 'finished') return;
  const path = join(folder, 'subagents', `agent-${agentId}.jsonl`);
  appendFileSync(path, [...author.write(new Transcript({ id, cwd, agentId, at: endsAt, step: 1 }), cwd, bytes)].join(''));
  utimesSync(path, new Date(endsAt), new Date(endsAt));
}
