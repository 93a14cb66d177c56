import { join } from 'node:path';
import type { Home } from '../home.ts';
import { shell, type Workspace } from './workspace.ts';

const PLAN = `# Split the checkout bundle

1. Load the payment form only on \`/checkout\`.
2. Replace the date library with \`Intl.DateTimeFormat\`.
3. Fail the build when the first load passes **200 KB**.

No behaviour changes. Expected first load: 410 KB → 170 KB.`;

const QUESTIONS = [
  {
    question: 'How long should audit logs be kept?',
    header: 'Retention',
    multiSelect: false,
    options: [
      { label: '90 days', description: 'Cheapest; enough for debugging' },
      { label: '1 year', description: 'Covers the yearly audit' },
      { label: '7 years', description: 'Moved to cold storage after a year' },
    ],
  },
  {
    question: 'Which environments should this apply to?',
    header: 'Environments',
    multiSelect: true,
    options: [
      { label: 'Production', description: '1.2 TB today' },
      { label: 'Staging', description: '80 GB today' },
    ],
  },
];

/** Headless runs that a hook stopped at a tool call. */
export function addPausedSessions(home: Home, { api, billing, web, infra }: Workspace): void {
  home.add({
    state: 'deferred',
    title: 'Retry failed webhooks',
    project: billing,
    gitBranch: 'feat/retry',
    age: '4m',
    tokens: 29_000,
    before: (t) =>
      shell(t.prompt('How many webhooks failed during the outage?'), './bin/webhooks count --failed', '312').reply(
        '312 deliveries failed, all with a timeout. None has been retried.',
      ),
    prompt: 'Send them again, slowly.',
    reply: 'I will replay them at five a second. Each keeps its idempotency key.',
    input: { command: './bin/webhooks replay --failed --rate 5/s', description: 'Replay the 312 failed deliveries' },
    reason: 'This sends requests to customers',
  });
  home.add({
    state: 'deferred',
    name: 'raise-pool-size',
    project: api,
    age: '52m',
    prompt: 'The connection pool runs dry at peak. Raise it safely.',
    reply: 'The database allows 200 connections and there are four instances, so 40 each leaves room.',
    tool: 'Edit',
    input: {
      file_path: join(api.path, 'config/production.yml'),
      old_string: 'pool:\n  size: 10\n  timeout: 30s',
      new_string: 'pool:\n  size: 40\n  timeout: 5s',
    },
    reason: 'Production configuration needs a review',
  });
  home.add({
    state: 'deferred',
    title: 'Expire old audit logs',
    project: infra,
    age: '95m',
    prompt: 'The audit log bucket grows without limit. Add a lifecycle rule.',
    reply: 'Two choices here are yours to make.',
    tool: 'AskUserQuestion',
    input: { questions: QUESTIONS },
    reason: 'Nobody is at the terminal to answer',
  });
  home.add({
    state: 'deferred',
    title: 'Shrink the checkout bundle',
    project: web,
    age: '5h',
    permissionMode: 'plan',
    prompt: 'Checkout is slow to load on phones. Plan a fix.',
    tool: 'ExitPlanMode',
    input: { plan: PLAN },
    reason: 'Plans are approved by a person',
  });
  home.add({
    state: 'deferred',
    title: 'Refund the duplicate charge',
    project: billing,
    age: '7h',
    prompt: 'Invoice 20418 was charged twice. Put it right.',
    reply: 'The second charge came from a retry with no idempotency key. I will refund that one.',
    tool: 'mcp__ledger__refund',
    input: { invoice: '20418', amount: 4900, currency: 'EUR', memo: 'Duplicate charge' },
    reason: 'Refunds need approval',
  });
  home.add({
    state: 'deferred',
    name: 'apply-dns-change',
    project: infra,
    age: '26h',
    gate: 'defers',
    prompt: 'Point the status page at the new load balancer.',
    reply: 'The plan changes one record and destroys nothing.',
    input: { command: 'terraform apply dns.tfplan', description: 'Apply the DNS change' },
  });
  home.add({
    state: 'unavailable',
    name: 'file-webhook-ticket',
    project: billing,
    age: '2h',
    tokens: 41_000,
    prompt: 'File a ticket for the webhook failures.',
    reply: "I'll open one in BILL.",
    input: { project: 'BILL', summary: 'Webhook deliveries time out under load', priority: 'High' },
    reason: 'Tickets are filed after a review',
  });
}
