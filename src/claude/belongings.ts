import { lstatSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Host } from '../session/host.ts';
import { ifPresent, ignore, listFolder } from './disk.ts';
import type { ClaudeHome } from './home.ts';
import { asString, parseObject } from './json.ts';
import { sessionIdOf, sideFolderOf, UNFINISHED } from './store.ts';
import { readLines } from './transcript/lines.ts';
import { withTranscript } from './transcript/open.ts';

/** The folders of `~/.claude` in which each entry is named after the one session that it belongs to. */
export const SIDE_FOLDERS = ['file-history', 'tasks', 'session-env', 'debug', 'todos', 'image-cache'];

/** Only a real id owns anything: a stray `memory.jsonl` has no claim on the project's `memory/`. */
const OWNED_NAME = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:\.txt|-agent-[\w-]+\.json)?$/i;
const LOOSE_SUBAGENT = /^agent-.+\.jsonl$/;
const OWNER_WITHIN_BYTES = 2 ** 24;

/** One file or folder that belongs to a session. */
export interface Belonging {
  path: string;
  /** The project folder that it is filed under; null if it goes by the id alone. */
  slug: string | null;
  temporary: boolean;
}

/** Where Claude Code keeps pasted images and the output of background commands. */
export function temporaryRoot({ env, cwd }: Host): string {
  return resolve(cwd, env.CLAUDE_CODE_TMPDIR || env.TMPDIR || '/tmp', `claude-${process.getuid?.()}`);
}

/** Where today's Claude Code would put a session's side files, for when listing every folder would cost too much. */
export function usualPlaces({ root }: ClaudeHome, transcript: string): string[] {
  const id = sessionIdOf(transcript);
  if (OWNED_NAME.exec(id)?.[1] !== id) return [];
  const folders = SIDE_FOLDERS.map((name) => join(root, name, name === 'debug' ? `${id}.txt` : id));
  return [sideFolderOf(transcript), ...folders.filter((path) => isOwnFolder(dirname(path)))];
}

/** False for a link, and for a folder that someone else put there. */
export function isOwnFolder(path: string): boolean {
  const stats = ifPresent(path, () => lstatSync(path, { throwIfNoEntry: false }), ignore);
  return stats?.isDirectory() === true && [stats.uid, 0].includes(process.getuid?.() ?? 0);
}

/** Everything but transcripts, by session id, from one listing of each folder. */
export class Belongings {
  readonly byId = new Map<string, Belonging[]>();

  constructor({ root }: ClaudeHome) {
    for (const folder of SIDE_FOLDERS.map((name) => join(root, name))) if (isOwnFolder(folder)) this.#addNamed(folder, null);
  }

  of(id: string): Belonging[] {
    return this.byId.get(id) ?? [];
  }

  /** Older versions put subagents beside the sessions, and only their rows say whose they are. */
  addProject(folder: string): void {
    const slug = folder.slice(folder.lastIndexOf('/') + 1);
    const names = this.#addNamed(folder, slug);
    // An unfinished branch has no id yet, so it goes by its file's name.
    for (const name of names)
      if (name.startsWith(UNFINISHED)) this.#add(name, { path: `${folder}/${name}`, slug, temporary: false });
    for (const name of [...names].filter((name) => LOOSE_SUBAGENT.test(name))) {
      const owner = ifPresent(name, () => ownerOf(`${folder}/${name}`), ignore);
      if (!owner || OWNED_NAME.exec(owner)?.[1] !== owner) continue;
      for (const file of [name, name.replace(/jsonl$/, 'meta.json')])
        if (names.has(file)) this.#add(owner, { path: `${folder}/${file}`, slug, temporary: false });
    }
  }

  addTemporary(root: string): void {
    for (const entry of isOwnFolder(root) ? listFolder(root, ignore) : [])
      if (entry.isDirectory()) this.#addNamed(`${root}/${entry.name}`, entry.name, true);
  }

  #addNamed(folder: string, slug: string | null, temporary = false): Set<string> {
    const names = new Set(listFolder(folder, ignore).map(({ name }) => name));
    for (const name of names) {
      const id = OWNED_NAME.exec(name)?.[1];
      if (id && (slug === null || id === name)) this.#add(id, { path: `${folder}/${name}`, slug, temporary });
    }
    return names;
  }

  #add(id: string, belonging: Belonging): void {
    const known = this.byId.get(id);
    if (known) known.push(belonging);
    else this.byId.set(id, [belonging]);
  }
}

function ownerOf(path: string): string | undefined {
  return withTranscript(path, (fd, { size }) => {
    for (const { bytes, start, end } of readLines(fd, 0, Math.min(size, OWNER_WITHIN_BYTES))) {
      const row = ifPresent(path, () => parseObject(bytes.toString('utf8', start, end)), ignore);
      if (row?.sessionId) return asString(row.sessionId);
    }
    return undefined;
  });
}
