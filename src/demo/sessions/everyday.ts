import type { Home } from '../home.ts';
import type { Transcript } from '../transcript.ts';
import { edit, shell, type Workspace } from './workspace.ts';

const TOKEN_OPTIONS = `## Two ways to rotate refresh tokens

| | Rotate on use | Fixed lifetime |
|---|---|---|
| Stolen token | caught at the next refresh | valid until it expires |
| Database writes | one per refresh | none |
| Two tabs at once | needs a grace period | just works |

I would **rotate on use**, with a *10 second* grace period:

1. Give every token a \`family_id\`.
2. Mark a token as spent when it is exchanged.
3. If a spent token comes back after the grace period, revoke its whole family.

> Existing sessions keep working: each gets a family at its first refresh.`;

const SLOW_QUERY = `The time goes into one **sequential scan** of \`orders\`: 2.1 million rows read to return 20.

\`\`\`sql
CREATE INDEX CONCURRENTLY orders_account_created
  ON orders (account_id, created_at DESC);
\`\`\`

- Before: 1,840 ms
- After: 3 ms

\`CONCURRENTLY\` cannot run inside a transaction, so it needs a migration of its own.`;

/** Sessions that ended well: what most of a store looks like. */
export function addEverydaySessions(home: Home, workspace: Workspace): void {
  const { api, limits, billing, web, infra, docs, notes } = workspace;
  const auth = home.add(
    { state: 'empty', name: 'auth-refactor', project: api, gitBranch: 'feat/auth', age: '38m', tokens: 64_000 },
    (t) => refactorAuth(t, workspace),
  );
  auth.sideFiles(24_000);
  home.add(
    { state: 'empty', name: 'auth-with-passkeys', project: api, gitBranch: 'feat/auth', age: '26m', tokens: 71_000 },
    (t) =>
      t
        .forkOf(auth.text())
        .prompt('What would change if we added passkeys on top of this?')
        .reply('Only the first step. A passkey replaces the password check, and the token families stay as they are.'),
  );
  home.add({ state: 'empty', title: 'Rate limit the public API', project: limits, age: '3h', tokens: 47_000 }, (t) => {
    t.worktree(limits.path, api.path).prompt('Add a token bucket per API key: 100 requests a minute, bursts of 20.');
    edit(t, limits, 'src/middleware/index.ts', 'app.use(auth);', 'app.use(auth, rateLimit({ perMinute: 100, burst: 20 }));');
    t.reply('Each key now has a bucket in Redis. An empty one answers `429` with a `Retry-After` header.');
    t.prompt('Looks right. Open a pull request.');
    const url = 'https://github.com/example/api/pull/482';
    shell(t, 'gh pr create --fill', url).prLink(url).reply(`Opened [#482](${url}).`);
  });
  home.add({ state: 'empty', title: 'Speed up the order history query', project: api, age: '6h', tokens: 33_000 }, (t) => {
    t.prompt('GET /orders takes two seconds for large accounts. Why?');
    shell(t, 'psql -f explain-orders.sql', 'Seq Scan on orders (actual time=0.04..1838.20 rows=20)').reply(SLOW_QUERY);
  });
  home.add({ state: 'empty', title: 'Dark mode for the dashboard', project: web, gitBranch: 'feat/dark', age: '1d' }, (t) => {
    t.prompt('Add a dark mode to the dashboard.').reply('Should it follow the system setting, or be a switch in the app?');
    t.prompt('Keep a second stylesheet and swap it with JavaScript.').reply(
      'That works, but the page flashes white as it loads.',
    );
    t.rewind(2).prompt('Follow the system setting, with CSS variables only.');
    edit(t, web, 'src/theme.css', 'color-scheme: light;', 'color-scheme: light dark;');
    t.reply('All 14 colours are now variables with a `light-dark()` value. No script is involved, so nothing flashes.');
  });
  home.add(
    { state: 'empty', name: 'queue-migration', project: api, gitBranch: 'chore/queues', age: '2d', tokens: 168_000 },
    (t) => {
      t.prompt('Move the queue workers from cron polling to LISTEN/NOTIFY, one at a time.');
      edit(t, api, 'src/workers/email.ts', 'setInterval(poll, 5000);', "listen('email_jobs', drain);");
      t.reply('The email and export workers are moved. The webhook worker is next.');
      t.compact('The email and export workers use LISTEN/NOTIFY. The webhook worker still polls.').set({ tokens: 142_000 });
      t.prompt('Go on with the last one.');
      shell(t, 'npm test -- workers', '41 passed').reply('All three are moved. Median pick-up time fell from 2.5 s to 12 ms.');
    },
  );
  home.add(
    { state: 'empty', title: '請求書の消費税の端数処理を修正', project: billing, gitBranch: 'fix/tax', age: '20h' },
    (t) => {
      t.prompt('請求書の合計が明細の合計と1円ずれることがあります。原因を調べてください。');
      t.reply('明細ごとに消費税を丸めているのが原因です。適格請求書では、端数処理は**税率ごとに1回**だけ行います。');
      t.prompt('では、そのように直してテストも追加してください。');
      edit(t, billing, 'src/tax.ts', 'sum(lines.map(roundedTax))', 'sum(totalsByRate(lines).map(roundedTax))');
      t.reply('修正しました。8%と10%が混在する請求書のテストも追加し、すべて通っています。');
    },
  );
  home.add({ state: 'empty', project: web, age: '4d' }, (t) =>
    t
      .command('review', 'the checkout form changes')
      .reply('One real problem: the pay button stays enabled while the request is in flight.'),
  );
  home.add({
    project: notes,
    gitBranch: 'HEAD',
    age: '5d',
    prompt: 'How do I find the commit that deleted a file?',
    reply: 'Run `git log --diff-filter=D -- path/to/file`. The parent of that commit still has it.',
  });
  home.add({
    title: 'Write the webhook guide',
    project: docs,
    age: '6d',
    prompt: 'Write a guide for customers who receive our events.',
    reply: 'The draft is in `guides/events.md`. Its first rule: verify the webhook HMAC before parsing the body.',
  });
  for (const [age, reply] of [
    ['9h', 'No new advisories. Four packages have minor updates.'],
    ['33h', 'One advisory, in a development dependency. A patch release fixes it.'],
  ] as const) {
    home.add({ project: infra, headless: true, age, prompt: 'Audit the dependencies and report anything new.', reply });
  }
  home.add({ state: 'empty', project: web, age: '2d' }, (t) => t.permissionMode('default'));
}

function refactorAuth(t: Transcript, { api }: Workspace): void {
  t.prompt('Our refresh tokens never expire. What are the options?');
  shell(
    t.say('I will look at how they are issued first.'),
    'grep -rn refreshToken src',
    'src/auth.ts:41\nsrc/routes/session.ts:18',
  );
  t.reply(TOKEN_OPTIONS).wait(240_000).prompt('Rotate on use. Start with the schema.');
  edit(
    t,
    api,
    'db/schema.sql',
    'token_hash text NOT NULL',
    'token_hash text NOT NULL,\n  family_id uuid,\n  spent_at timestamptz',
  );
  t.reply('I added `family_id` and `spent_at`. Both may be null, so the migration does not lock the table.');
  t.wait(300_000).prompt('Now the exchange itself.');
  edit(t, api, 'src/auth.ts', 'return sign(account);', 'await spend(token);\n  return issue(account, token.familyId);');
  t.reply('The exchange is now one transaction:\n\n```ts\nawait spend(token);\nreturn issue(account, token.familyId);\n```');
  t.wait(180_000).prompt('Test what happens when two tabs refresh at once.');
  shell(t, 'npm test -- auth', '28 passed');
  t.reply('Within the grace period both tabs get the same new token. After it, the family is revoked. All **28 tests** pass.');
}
