// Continues headless runs that were killed or hit an API error. Checks every so many seconds, 60 by default.
//   node watchdog.mjs 30
import { execFileSync, spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';

const seconds = Number(process.argv[2] ?? 60);
const query = ['is:interrupted,failed', 'is:headless', 'not:is:over-age'];

for (;;) {
  for (const { id } of JSON.parse(execFileSync('reprise', ['list', '--json', ...query], { maxBuffer: Infinity }))) {
    // After three tries in a row with no reply, reprise refuses with exit code 2, so this cannot retry for ever.
    const { status } = spawnSync('reprise', ['resume', id, '--headless'], { stdio: ['ignore', 'ignore', 'inherit'] });
    console.log(`${id} ${status}`);
  }
  await setTimeout(seconds * 1000);
}
