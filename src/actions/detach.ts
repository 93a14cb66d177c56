import { createInterface } from 'node:readline';
import { execa } from 'execa';
import type { Catalog } from '../catalog/catalog.ts';
import { EXIT, Failure } from '../session/failure.ts';
import type { DecisionPlan } from './decide/plan.ts';
import type { RunAnswer, RunOrder } from './runner.ts';

/** Hands a decision to a process that outlives this one, and returns its id once it holds the session. */
export async function detachDecision(catalog: Catalog, { session, options }: DecisionPlan): Promise<number> {
  const { host } = catalog;
  const order: RunOrder = { path: session.path, title: session.title, cwd: host.cwd, options };
  const runner = execa(process.execPath, [host.entry, '--runner'], {
    input: JSON.stringify(order),
    cwd: '/',
    env: host.env,
    extendEnv: false,
    stderr: 'ignore',
    buffer: false,
    detached: true,
    reject: false,
  });
  const { value: line } = await createInterface({ input: runner.stdout })[Symbol.asyncIterator]().next();
  runner.stdout.destroy();
  runner.unref();
  if (!line) throw new Failure('The background run could not be started. Try it without --detach to see why.', EXIT.failed);
  const answer: RunAnswer = JSON.parse(line);
  await catalog.refresh({ only: [session.path] });
  if ('refusal' in answer) throw new Failure(answer.refusal, answer.exitCode);
  return answer.pid;
}
