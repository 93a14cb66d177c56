import type { Catalog } from '../catalog/catalog.ts';
import { checkPrompt, choosePrompt, PROMPT_VARIABLE, type ResumePrompt } from '../session/resume-prompt.ts';
import type { Session } from '../session/session.ts';
import { readDefaultPrompt, writeDefaultPrompt } from '../vault/default-prompt.ts';
import { updateNotes } from '../vault/notes.ts';

export interface PromptPlan {
  /** Null for the default prompt. */
  session: Session | null;
  /** Null clears it. */
  text: string | null;
  summary: string[];
  warnings: string[];
}

export function planPrompt(catalog: Catalog, target: Session | null, text: string | null): PromptPlan {
  const session = target && catalog.current(target);
  if (text !== null) checkPrompt(text);
  const which = session ? `the resume prompt of ${session.title}` : 'the default resume prompt';
  const summary = text === null ? `Clear ${which}.` : `Save ${which}${session ? ', to be sent once' : ''}.`;
  return { session, text, summary: [summary], warnings: [] };
}

export async function runPrompt(catalog: Catalog, { session, text }: PromptPlan): Promise<void> {
  if (session) updateNotes(catalog.vault, catalog.current(session).id, { prompt: text ?? undefined });
  else writeDefaultPrompt(catalog.vault, text);
  await catalog.refresh({ only: [] });
}

/** The prompt of a session that has none of its own, leaving any project's settings aside. */
export function defaultPromptFor({ survey, vault }: Catalog): ResumePrompt {
  const variable = survey.settings.variable(PROMPT_VARIABLE, survey.venue('').layers);
  return choosePrompt({ default: readDefaultPrompt(vault), variable });
}

/** A session's own prompt is sent once. One that was saved in the meantime stays. */
export function spendPrompt({ vault }: Catalog, { id, notes: sent }: Session): void {
  updateNotes(vault, id, ({ prompt }) => ({ prompt: prompt === sent.prompt ? undefined : prompt }));
}
