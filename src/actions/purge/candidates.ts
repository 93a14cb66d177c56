import { basename, dirname } from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { neededResults, possibleForks } from '../../catalog/needed-results.ts';
import { eachPaced } from '../../catalog/pace.ts';
import { type Belonging, Belongings, temporaryRoot } from '../../claude/belongings.ts';
import { ignore } from '../../claude/disk.ts';
import { slugOf } from '../../claude/home.ts';
import { projectFolders, UNFINISHED } from '../../claude/store.ts';
import { toolResultsIn } from '../../claude/tool-results.ts';
import { activeAt, type Session } from '../../session/session.ts';
import { look, measure } from '../../vault/files/tree.ts';
import { notesFolder } from '../../vault/notes.ts';
import { pinFolder } from '../../vault/pins.ts';
import type { OnProgress } from '../bulk.ts';

/** A session, or what one left behind, and why it is to go. */
export interface Choice {
  id: string;
  reason: 'chosen' | 'stale' | 'empty' | 'leftover';
  /** Null for leftovers. */
  session: Session | null;
}

/** A choice with its files. */
export interface Candidate extends Choice {
  key: string;
  title: string;
  project: string | null;
  bytes: number;
  activeAt: number;
  /** A session's transcript comes first. */
  paths: string[];
  /** Tool results under `paths` that stay, because a surviving fork names them. */
  kept: Set<string>;
}

/** The side files of the whole store. */
export async function takeStock({ home, host }: Catalog): Promise<Belongings> {
  const stock = new Belongings(home);
  await eachPaced(projectFolders(home, ignore), (folder) => stock.addProject(folder));
  stock.addTemporary(temporaryRoot(host));
  return stock;
}

/** Works out what belongs to these alone, given that every other session stays. */
export async function gather(
  catalog: Catalog,
  stock: Belongings,
  choices: Choice[],
  onProgress?: OnProgress,
): Promise<Candidate[]> {
  const going = new Set(choices.map(({ session }) => session?.path));
  const survivors = catalog.sessions.filter(({ path }) => !going.has(path));
  const files = new Map<Choice, { paths: string[]; results: string[] }>();
  const pathsOf = divider(catalog, stock, choices, survivors);
  await eachPaced(choices, (choice) => {
    const paths = pathsOf(choice);
    const folders = paths.filter((path) => path.startsWith(catalog.home.projects) && basename(path) === choice.id);
    files.set(choice, { paths, results: folders.filter((path) => look(path)?.isDirectory()).flatMap(toolResultsIn) });
  });

  const owners = choices.filter((choice) => files.get(choice)?.results.length);
  const parents = owners.flatMap(({ session }) => session ?? []);
  // With its transcript gone, nothing tells which sessions were forked from a leftover.
  const readers = parents.length < owners.length ? survivors : possibleForks(parents, survivors);
  const needed = await neededResults(
    [...files.values()].flatMap(({ results }) => results),
    readers,
    onProgress,
  );

  const projects = new Map(catalog.sessions.map(({ path, project }) => [slugOfPath(path), project]));
  for (const { project } of catalog.sessions)
    if (project && !projects.has(slugOf(project))) projects.set(slugOf(project), project);
  const candidates: Candidate[] = [];
  await eachPaced(files, ([{ id, reason, session }, { paths, results }]) => {
    const kept = new Set(results.filter((path) => needed.has(path)));
    const { bytes, modifiedAt } = measure(paths, kept);
    const slug = stock.of(id).find((belonging) => belonging.slug)?.slug ?? '';
    const label = session
      ? { key: session.path, title: session.title, project: session.project, activeAt: activeAt(session) }
      : { key: id, title: leftoverTitle(id), project: projects.get(slug) ?? null, activeAt: modifiedAt };
    if (session || bytes > 0 || (kept.size === 0 && paths.length > 0))
      candidates.push({ id, reason, session, ...label, bytes, paths, kept });
  });
  return candidates;
}

/** One id can be in two project folders. Each copy owns what is filed beside it, and the last to go takes the rest. */
function divider(
  { vault, survey }: Catalog,
  stock: Belongings,
  choices: Choice[],
  survivors: Session[],
): (choice: Choice) => string[] {
  const surviving = new Set(survivors.map(({ id }) => id));
  const last = new Map(choices.map((choice) => [choice.id, choice]));
  const filed = new Set(choices.flatMap(({ id, session }) => (session ? `${slugOfPath(session.path)}/${id}` : [])));
  return (choice) => {
    const { id, session } = choice;
    const takesRest = !surviving.has(id) && last.get(id) === choice;
    const own = session && slugOfPath(session.path);
    const owns = ({ slug }: Pick<Belonging, 'slug'>): boolean =>
      slug !== null && filed.has(`${slug}/${id}`) ? slug === own : takesRest;
    const side = stock
      .of(id)
      .filter(owns)
      .map(({ path }) => path);
    if (!session) return side;
    const pin = survey.pins.get(id);
    const pins = pin && owns({ slug: slugOfPath(pin) }) ? [pinFolder(vault, id)] : [];
    return [session.path, ...side, ...pins, ...(takesRest && survey.notes.has(id) ? [notesFolder(vault, id)] : [])];
  };
}

function leftoverTitle(id: string): string {
  return id.startsWith(UNFINISHED) ? 'An unfinished branch' : `Leftovers of ${id.slice(0, 8)}`;
}

function slugOfPath(transcript: string): string {
  return basename(dirname(transcript));
}
