// Approves each deferred Bash call whose command is exactly one of the arguments, and leaves the rest for a person.
//   node approve-known.mjs 'npm test' 'npm run lint'
import { execFileSync, spawnSync } from 'node:child_process';

const known = process.argv.slice(2);
const sessions = JSON.parse(execFileSync('reprise', ['list', '--json', 'is:deferred', 'tool:Bash'], { maxBuffer: Infinity }));

for (const { id, pending } of sessions) {
  if (pending.tool !== 'Bash' || !known.includes(pending.input.command)) continue;
  // --call binds the approval to the call that was checked. If another is pending by now, nothing runs.
  const { status } = spawnSync('reprise', ['approve', id, '--call', pending.id], { stdio: 'inherit' });
  // 3 means that the run stopped at its next call.
  if (status !== 0 && status !== 3) process.exitCode = 1;
}
