import { json } from 'node:stream/consumers';
import { Catalog } from '../catalog/catalog.ts';
import { ignore } from '../claude/disk.ts';
import { EXIT, Failure, messageOf } from '../session/failure.ts';
import type { Host } from '../session/host.ts';
import { type DecisionOptions, planDecision } from './decide/plan.ts';
import { runDecision } from './decide/run.ts';

/** What the runner reads from its standard input. A note or a flag may be private, so none goes in its arguments. */
export interface RunOrder {
  path: string;
  title: string;
  /** The folder that relative paths in `options` start from. */
  cwd: string;
  options: DecisionOptions;
}

/** The one line that the runner prints. */
export type RunAnswer = { pid: number } | { refusal: string; exitCode: number };

/** The detached process behind a background decision. Its result goes into the session's decisions. */
export async function serveRun(host: Host, _args: string[]): Promise<number> {
  const answer = (message: RunAnswer): unknown => process.stdout.write(`${JSON.stringify(message)}\n`);
  // Whoever started it stops listening after the first line.
  process.stdout.on('error', ignore);
  let catalog: Catalog | undefined;
  try {
    const order = (await json(process.stdin)) as RunOrder;
    catalog = new Catalog({ ...host, cwd: order.cwd });
    await catalog.refresh({ only: [order.path] });
    await runDecision(catalog, planDecision(catalog, catalog.current(order), order.options), () => answer({ pid: process.pid }));
    return EXIT.done;
  } catch (error) {
    answer({ refusal: messageOf(error), exitCode: error instanceof Failure ? error.exitCode : EXIT.failed });
    return EXIT.failed;
  } finally {
    await catalog?.close();
  }
}
