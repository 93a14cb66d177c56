// A PreToolUse hook. Its argument picks a rule, and each firing is logged to gate.jsonl in the project folder.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const { tool_name: tool, tool_use_id: id } = await json(process.stdin);
const log = join(process.env.CLAUDE_PROJECT_DIR, 'gate.jsonl');

const decision = {
  always: 'defer',
  once: existsSync(log) ? null : 'defer',
  approval: process.env.REPRISE_APPROVED_CALL === id ? 'allow' : 'defer',
  deny: 'deny',
}[process.argv[2]];

appendFileSync(log, `${JSON.stringify({ tool, id, decision })}\n`);
if (decision) {
  const verdict = { permissionDecision: decision, permissionDecisionReason: 'This needs a sign-off' };
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...verdict } }));
}
