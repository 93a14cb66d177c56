import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { readDocument, writeDocument } from './document.ts';
import type { Vault } from './vault.ts';

const PromptSchema = v.object({ prompt: v.string() });

export function readDefaultPrompt(vault: Vault): string | undefined {
  return readDocument(promptFile(vault), PromptSchema)?.prompt;
}

export function writeDefaultPrompt(vault: Vault, prompt: string | null): void {
  // Reading refuses a file from a newer reprise, which must not be overwritten.
  readDefaultPrompt(vault);
  if (prompt === null) rmSync(promptFile(vault), { force: true });
  else writeDocument(promptFile(vault), { prompt });
}

function promptFile({ data }: Vault): string {
  return join(data, 'default-prompt.json');
}
