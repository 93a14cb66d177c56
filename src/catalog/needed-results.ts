import { namedToolResults, toolResultKey } from '../claude/tool-results.ts';
import type { Session } from '../session/session.ts';
import { eachPaced } from './pace.ts';

/** What each transcript was found to name, so that a run does not read again what its plan has read. */
const found = new WeakMap<Session['facts'], { bytes: number; keys: Set<string> }>();

/** Those of these tool results that one of `readers` names. A reader that cannot be read may name any of them. */
export async function neededResults(
  results: string[],
  readers: Session[],
  onProgress?: (done: number, total: number) => void,
): Promise<Set<string>> {
  if (results.length === 0) return new Set();
  const named = new Set<string>();
  for (const [index, reader] of readers.entries()) {
    const keys = await keysNamedBy(reader).catch(() => results.map(toolResultKey));
    for (const key of keys) named.add(key);
    onProgress?.(index + 1, readers.length);
  }
  return new Set(results.filter((path) => named.has(toolResultKey(path))));
}

/** The sessions that could be forks of these. A fork does not always say so, so their projects' sessions count too. */
export function possibleForks(parents: Session[], among: Session[]): Session[] {
  const projects = new Set(parents.map(({ project }) => project));
  const openings = new Set(parents.flatMap(({ facts }) => facts.firstUuid ?? []));
  return among.filter(({ parentId, project, facts }) => parentId || projects.has(project) || openings.has(facts.firstUuid ?? ''));
}

async function keysNamedBy({ path, bytes, facts }: Session): Promise<Set<string>> {
  const known = found.get(facts);
  if (known?.bytes === bytes) return known.keys;
  const keys = new Set<string>();
  await eachPaced(namedToolResults(path), (chunk) => {
    for (const key of chunk) keys.add(key);
  });
  found.set(facts, { bytes, keys });
  return keys;
}
