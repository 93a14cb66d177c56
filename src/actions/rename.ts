import type { Catalog } from '../catalog/catalog.ts';
import { statIfPresent } from '../claude/disk.ts';
import { sideFolderOf } from '../claude/store.ts';
import { appendRows } from '../claude/transcript/append.ts';
import { nameFile, nameRows } from '../claude/transcript/name.ts';
import { Failure } from '../session/failure.ts';
import type { Session } from '../session/session.ts';
import { writeAtomically } from '../vault/atomic.ts';
import { checkedName, nameClashes } from './naming.ts';
import { putBack } from './put-back.ts';

export interface RenamePlan {
  session: Session;
  name: string;
  summary: string[];
  warnings: string[];
}

export function planRename(catalog: Catalog, listed: Session, text: string): RenamePlan {
  const [session, name] = [catalog.current(listed), checkedName(text)];
  if (session.flags.includes('unreadable')) throw new Failure(`${session.title} cannot be renamed: ${session.damage}`);
  const summary = [
    `Rename "${session.title}" to "${name}".`,
    ...(session.swept ? ["Claude Code's sweep took it, so it is put back from its pin first."] : []),
  ];
  const warnings = [
    ...nameClashes(catalog, name, session),
    ...(session.holder ? ['It is running, and its prompt box will show the old name until you use /rename there.'] : []),
  ];
  return { session, name, summary, warnings };
}

export async function runRename(catalog: Catalog, plan: RenamePlan): Promise<Session> {
  const { session: checked, name } = planRename(catalog, plan.session, plan.name);
  const session = checked.swept ? putBack(catalog, checked) : checked;
  appendRows(session.path, nameRows(session.id, name));
  const { path, text } = nameFile(sideFolderOf(session.path), name, catalog.host.now());
  if (statIfPresent(path)) writeAtomically(path, text);
  await catalog.refresh({ only: [session.path] });
  return catalog.current(session);
}
