import type { Home } from '../home.ts';
import { edit, shell, type Workspace } from './workspace.ts';

/** Sessions that are still open, or that stopped before their work was done. */
export function addUnfinishedSessions(home: Home, workspace: Workspace): void {
  const { api, signing, billing, web, infra } = workspace;
  addOpenSessions(home, workspace);
  home.add({
    state: 'mid-tool',
    title: 'Backfill invoice numbers',
    project: billing,
    age: '17m',
    prompt: 'Older invoices have no sequential number. Backfill them on staging.',
    reply: 'I will do it in batches of 500, oldest first.',
    input: { command: './bin/backfill invoice-numbers --env staging --batch 500' },
  });
  home.add({
    state: 'interrupted',
    title: 'Webhook signature check',
    project: signing,
    age: '2d',
    before: (t) => {
      t.prompt('Signatures fail for payloads with accents in them.');
      edit(t, signing, 'src/webhooks/verify.ts', 'hmac(JSON.stringify(req.body))', 'hmac(req.rawBody)');
      t.reply('We signed the body after parsing and printing it again. The check now uses the raw bytes.');
    },
    prompt: 'Deploy that to staging and replay the failures from today.',
  });
  home.add({
    state: 'failed',
    title: 'Generate the OpenAPI client',
    project: web,
    age: '44m',
    prompt: 'Replace the hand-written fetch calls with a client generated from openapi.yml.',
    reply: 'API Error: 500 Internal server error. This is usually temporary: try again in a moment.',
  });
  home.add(
    { state: 'interrupted', project: infra, headless: true, age: '4d', prompt: 'Summarise the alerts of the past week.' },
    (t) => t.apiError('API Error: 429 Too many requests', 429),
  );
  home.add({
    state: 'cancelled',
    title: 'Rename Account to Workspace',
    project: api,
    age: '28h',
    prompt: 'Rename Account to Workspace everywhere.',
    reply: 'That is 214 files, and the public API too. I will start with the database columns.',
  });
  home
    .add({
      title: 'Find the memory leak in the exporter',
      project: api,
      age: '8h',
      tokens: 52_000,
      prompt: 'The exporter is killed for memory every night. Find out why.',
      reply: 'The heap grows by 40 MB with each export. The snapshots should show what holds on to it.',
    })
    .subagent('stalled', 'Compare the heap snapshots');
}

function addOpenSessions(home: Home, { api, web, infra, docs }: Workspace): void {
  const open = { exited: false };
  home
    .add({
      ...open,
      state: 'mid-tool',
      title: 'Fix the flaky checkout test',
      project: web,
      age: '20s',
      prompt: 'checkout.spec.ts fails about one run in ten. Find the race.',
      reply: 'It clicks Pay before the prices have loaded. I added a wait, and will run it 50 times.',
      input: { command: 'npx playwright test checkout --repeat-each 50' },
    })
    .live({ status: 'busy' });
  home
    .add({ ...open, state: 'empty', name: 'upgrade-postgres', project: infra, gitBranch: 'chore/pg17', age: '9m' }, (t) => {
      shell(t.prompt('Upgrade the staging database to Postgres 17.'), 'pg_upgrade --check', 'Clusters are compatible');
      t.say('The check passes. The next step takes staging down for about a minute.').call('Bash', {
        command: 'pg_upgrade --link',
      });
    })
    .waiting();
  home
    .add({
      ...open,
      title: 'Paginate the search endpoint',
      project: api,
      age: '14h',
      prompt: 'Search returns everything at once. Add cursor pagination.',
      reply: 'It now returns 50 results and a `next` cursor. The mobile client still has to pass that back.',
    })
    .dead();
  home
    .add({
      ...open,
      title: 'Release notes for 4.2',
      project: docs,
      age: '14h',
      prompt: 'Draft release notes from the commits since 4.1.',
      reply: 'The draft has three features and nine fixes. One change breaks clients: `/v1/export` is gone.',
    })
    .dead();
}
