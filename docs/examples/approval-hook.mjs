// A PreToolUse hook that defers every call it sees, except the one that `reprise approve` is running.
import { json } from 'node:stream/consumers';

const { tool_name: tool, tool_use_id: id } = await json(process.stdin);
const isApproved = process.env.REPRISE_APPROVED_CALL === id;

const hookSpecificOutput = {
  hookEventName: 'PreToolUse',
  permissionDecision: isApproved ? 'allow' : 'defer',
  permissionDecisionReason: isApproved ? 'Approved with reprise' : `${tool} needs a person's approval`,
};
console.log(JSON.stringify({ hookSpecificOutput }));
