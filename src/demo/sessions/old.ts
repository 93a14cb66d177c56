import { linkSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Home } from '../home.ts';
import type { SessionFile } from '../session-file.ts';
import type { SessionSpec } from '../session-spec.ts';
import { shell, type Workspace } from './workspace.ts';

const LOG_LINE = '12:00:00.000 INFO request finished status=200 duration=12ms route=/v1/orders\n';

/** Sessions to tidy: stale, large, close to the retention sweep, or without a folder. */
export function addOldSessions(home: Home, { api, billing, web, spike, infra, docs }: Workspace): void {
  const addLarge = (megabytes: number, command: string, reply: string, spec: SessionSpec): void => {
    const output = LOG_LINE.repeat((megabytes * 500_000) / LOG_LINE.length);
    home.add({ ...spec, state: 'interrupted' }, (t) => shell(t, command, output).reply(reply)).sideFiles(150_000);
  };
  addLarge(3, 'cat logs/gateway.log', 'Every 502 follows a deploy: old instances stop before their connections drain.', {
    title: 'Trace the 502s in the gateway logs',
    project: infra,
    age: '16d',
    tokens: 187_000,
    prompt: 'We see bursts of 502s a few times a day. Look through the logs.',
  });
  addLarge(2, 'k6 run load/orders.js', 'It holds 1,400 requests a second. Past that, the connection pool is the limit.', {
    title: 'Load test the orders API',
    project: api,
    age: '19d',
    tokens: 121_000,
    prompt: 'How much traffic can /orders take?',
  });
  addLarge(1, 'npm run e2e', 'The upgrade is done. Two routes needed their loaders renamed.', {
    title: 'Upgrade the router',
    project: web,
    age: '25d',
    prompt: 'Upgrade the router to the new major version and run everything.',
  });
  home.add({
    name: 'proration-rules',
    project: billing,
    age: '27d',
    tokens: 58_000,
    prompt: 'Walk me through every proration case, so that I can come back to this.',
    reply:
      'There are three:\n\n- An **upgrade** is charged at once, by the day.\n- A **downgrade** starts with the next period.\n- A **cancellation** earns credit, never a refund.',
  });
  home.add({
    title: 'Try rendering at the edge',
    project: spike,
    age: '9d',
    prompt: 'Spike: render the product page at the edge and measure it.',
    reply: 'The first byte comes 60 ms sooner, but each query now crosses an ocean. It is not worth it yet.',
  });
  home.add({
    project: docs,
    age: '21d',
    prompt: 'Fix the broken links in the quick start.',
    reply: 'Three links pointed at `/v1`. All are fixed.',
  });
  pin(
    home,
    home.add({
      name: 'failover-runbook',
      project: infra,
      age: '45d',
      prompt: 'Write down the steps for failing over the database.',
      reply: '1. Stop the writers.\n2. Promote the replica.\n3. Point the pooler at it, and start the writers again.',
    }),
  );
  // Its transcript was deleted by hand, and its side files stayed.
  const deleted = home.add({ project: api });
  deleted.sideFiles(200_000);
  rmSync(deleted.path);
}

function pin({ home, claudeDir }: Home, { id, path }: SessionFile): void {
  const kept = join(home, '.local/share/reprise/default/pins', id, relative(claudeDir, path));
  mkdirSync(dirname(kept), { recursive: true, mode: 0o700 });
  linkSync(path, kept);
}
