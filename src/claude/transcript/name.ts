import type { Row } from './row.ts';

/** The picker and `--resume NAME` read the first of these rows, and the prompt box the second. */
export function nameRows(sessionId: string, name: string): Row[] {
  return [
    { type: 'custom-title', customTitle: name, sessionId },
    { type: 'agent-name', agentName: name, sessionId },
  ];
}

/** The file in a session's side folder that outranks those rows once they are far from the end, and what it should hold. */
export function nameFile(sideFolder: string, name: string, now: number): { path: string; text: string } {
  const text = JSON.stringify({ customTitle: name, by: 'user', at: new Date(now).toISOString() });
  return { path: `${sideFolder}/custom-title.json`, text };
}
