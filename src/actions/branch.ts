import { randomUUID } from 'node:crypto';
import { closeSync, openSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { eachPaced } from '../catalog/pace.ts';
import { isFiledUnder, slugOf } from '../claude/home.ts';
import { Conversation } from '../claude/transcript/conversation.ts';
import { type Cut, findCut } from '../claude/transcript/cut.ts';
import { forkText } from '../claude/transcript/fork.ts';
import type { Paced, Page } from '../claude/transcript/live-branch.ts';
import { Failure } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { count } from '../text/units.ts';
import { writeWhole } from '../vault/write-whole.ts';
import { givenFolder } from './given-folder.ts';
import { checkedName, nameClashes } from './naming.ts';

/** Bytes done, of all there are. */
type OnProgress = (done: number, total: number) => void;

export interface BranchOptions {
  /** The last turn to keep, from 1. */
  at?: number | undefined;
  name?: string | undefined;
  /** Where the branch will work, if not in the session's own folder. */
  folder?: string | undefined;
}

export interface BranchPlan {
  parent: Session;
  id: string;
  path: string;
  cwd: string | null;
  name: string | null;
  /** It keeps this many of the parent's `turns`. */
  turn: number;
  turns: number;
  pages: Page[];
  cut: Cut;
  summary: string[];
  warnings: string[];
}

export async function planBranch(
  catalog: Catalog,
  listed: Session,
  options: BranchOptions = {},
  onProgress?: OnProgress,
): Promise<BranchPlan> {
  const parent = catalog.current(listed);
  if (parent.flags.includes('unreadable')) throw new Failure(`${parent.title} cannot be branched: ${parent.damage}`);
  const name = options.name === undefined ? null : checkedName(options.name);
  const cwd = options.folder === undefined ? parent.cwd : givenFolder(catalog.host, options.folder);
  const { pages, cut, turns } = await survey(parent, options.at, onProgress);

  const id = randomUUID();
  const parentSlug = basename(dirname(parent.path));
  const slug = cwd === null || (cwd === parent.cwd && isFiledUnder(cwd, parentSlug)) ? parentSlug : slugOf(cwd);
  const history =
    cut.turn === turns ? `the whole conversation (${count(turns, 'turn')})` : `the first ${cut.turn} of its ${turns} turns`;
  const summary = [
    `Branch "${parent.title}"${name ? ` as "${name}"` : ''}, with ${history}${cwd ? `, in ${cwd}` : ''}.`,
    'The original stays as it is. Files in the folder are not rolled back.',
  ];
  const tools = [...new Set(cut.openCalls.values())].join(', ');
  const warnings = [
    ...(name ? nameClashes(catalog, name) : []),
    ...(cut.closed ? [] : [`Turn ${cut.turn} is unfinished, so in the branch it ends as cancelled.`]),
    ...(tools ? [`Calls that have no result (${tools}) are left out, so the branch cannot run them.`] : []),
    ...(parent.flags.includes('damaged') ? ['Damaged rows are left out.'] : []),
    ...(parent.flags.includes('missing') && !options.folder
      ? [`${cwd} no longer exists, so resuming will ask for a folder.`]
      : []),
  ];
  const path = join(catalog.home.projects, slug, `${id}.jsonl`);
  return { parent, id, path, cwd, name, turn: cut.turn, turns, pages, cut, summary, warnings };
}

/** Writes the branch as it was planned, whatever the parent has said since, and gives the new session. */
export async function runBranch(catalog: Catalog, plan: BranchPlan, onProgress?: OnProgress): Promise<Session> {
  const { id, path, cwd, name, pages, cut } = plan;
  const parent = catalog.current(plan.parent);
  const title = `${parent.title.replace(/ \(branch\)$/, '')} (branch)`;
  const fork = {
    id,
    parentId: parent.id,
    cwd,
    name,
    title,
    permissionMode: parent.facts.permissionMode,
    now: catalog.host.now(),
  };
  const total = cut.lastMessage?.offset ?? 0;
  const fd = openSync(parent.path, 'r');
  try {
    await writeWhole(path, forkText(fd, pages, cut, fork), (done) => onProgress?.(Math.min(done, total), total));
  } finally {
    closeSync(fd);
  }
  await catalog.refresh({ only: [path], background: total > 2 ** 24 });
  return catalog.current({ path, title });
}

async function survey(
  { path, title }: Session,
  at: number | undefined,
  onProgress?: OnProgress,
): Promise<Pick<BranchPlan, 'pages' | 'cut' | 'turns'>> {
  const conversation = new Conversation(path);
  let cut: Cut | undefined;
  function* work(): Paced {
    yield* conversation.outline();
    const turns = conversation.turns ?? 0;
    if (at !== undefined && !(Number.isInteger(at) && at >= 1 && at <= turns)) {
      throw new Failure(
        `${title} has ${count(turns, 'turn')}, so there is no turn ${at}. Turns count from 1, as reprise export shows.`,
      );
    }
    cut = yield* findCut(conversation, at);
  }
  await eachPaced(work(), () => onProgress?.(conversation.bytesOutlined, conversation.size)).finally(() => conversation.close());
  if (!cut) throw new Failure(`${title} has no conversation to branch.`);
  return { pages: conversation.pages, cut, turns: conversation.turns ?? 0 };
}
