import { fileURLToPath } from 'node:url';
import { quote } from 'shell-quote';
import type { Call, Step } from './model.ts';

/** `always` defers, `once` defers only its first firing, `approval` defers until REPRISE_APPROVED_CALL names the call. */
export type GateRule = 'always' | 'once' | 'approval' | 'deny';

/** Settings that put the gate in front of one tool. */
export function gate(rule: GateRule, tool = 'Bash') {
  const command = quote([process.execPath, beside('gate-hook.mjs'), rule]);
  return { hooks: { PreToolUse: [{ matcher: tool, hooks: [{ type: 'command', command }] }] } };
}

/** What .mcp.json or --mcp-config needs for `ticketCall`. */
export const ticketsConfig = { mcpServers: { tickets: { command: process.execPath, args: [beside('tickets-server.mjs')] } } };

/** A command whose runs `lab.runs` counts. */
export const countedCall = bashCall('echo run >> runs.log');

/** An MCP call whose runs `lab.runs` counts. */
export const ticketCall: Call = { name: 'mcp__tickets__create', input: { title: 'Webhooks fail' } };

export const PLAN = '1. Add the column\n2. Fill it in';

/** The model's way to propose a plan: write it to the file that plan mode names, then ask to leave that mode. */
export const planSteps: Step[] = [
  { calls: ({ text }) => [{ name: 'Write', input: { file_path: /\/\S+\/plans\/[\w-]+\.md/.exec(text)?.[0], content: PLAN } }] },
  { calls: [{ name: 'ExitPlanMode', input: {} }] },
];

export const questionCall: Call = {
  name: 'AskUserQuestion',
  input: {
    questions: [
      question('Which region?', 'Region', ['Europe', 'Asia'], false),
      question('Which checks?', 'Checks', ['Lint', 'Tests'], true),
    ],
  },
};

export function bashCall(command: string): Call {
  return { name: 'Bash', input: { command } };
}

function question(text: string, header: string, labels: string[], multiSelect: boolean) {
  return { question: text, header, multiSelect, options: labels.map((label) => ({ label, description: `Use ${label}` })) };
}

function beside(file: string) {
  return fileURLToPath(new URL(file, import.meta.url));
}
