import { join } from 'node:path';
import * as v from 'valibot';
import { type Decision, OUTCOMES, VERDICTS } from '../session/decision.ts';
import { readDocument, writeDocument } from './document.ts';
import { notesFolder } from './notes.ts';
import type { Vault } from './vault.ts';

const DecisionsSchema: v.GenericSchema<unknown, { decisions: Decision[] }> = v.object({
  decisions: v.array(
    v.object({
      verdict: v.picklist(VERDICTS),
      callId: v.string(),
      tool: v.string(),
      note: v.nullable(v.string()),
      at: v.number(),
      overrode: v.boolean(),
      released: v.boolean(),
      outcome: v.nullable(v.picklist(OUTCOMES)),
      result: v.nullable(v.string()),
      endedAt: v.nullable(v.number()),
    }),
  ),
});

/** Oldest first. */
export function readDecisions(vault: Vault, id: string): Decision[] {
  return readDocument(decisionsFile(vault, id), DecisionsSchema)?.decisions ?? [];
}

/** Stores a new decision, and returns the way to amend it. The caller holds the session's lock. */
export function recordDecision(vault: Vault, id: string, decision: Decision): (change: Partial<Decision>) => void {
  const [earlier, latest] = [readDecisions(vault, id), { ...decision }];
  const amend = (change: Partial<Decision>): void =>
    writeDocument(decisionsFile(vault, id), { decisions: [...earlier, Object.assign(latest, change)] });
  amend({});
  return amend;
}

function decisionsFile(vault: Vault, id: string): string {
  return join(notesFolder(vault, id), 'decisions.json');
}
