import type { Catalog } from '../catalog/catalog.ts';
import { ifPresent, ignore } from '../claude/disk.ts';
import { parseFlags } from '../claude/flags.ts';
import { type Forecast, forecast } from '../session/forecast.ts';
import { PROMPT_VARIABLE } from '../session/resume-prompt.ts';
import type { Session } from '../session/session.ts';
import { enterSentences, obstacleMessage, restoration, restraintMessage } from '../text/forecast.ts';
import { readDefaultPrompt } from '../vault/default-prompt.ts';

/** A forecast with its explanations, for the preview and `show`. */
export interface Outlook extends Forecast {
  /** What Enter does, and why. */
  summary: string[];
  /** Why `resume` would be refused. */
  cannotOpen: string | null;
  /** Why `resume --continue` would be refused. */
  cannotContinue: string | null;
  /** Where a session whose folder is gone could run instead. */
  suggestedFolder: string | null;
  restored: string[];
  notRestored: string[];
}

/** Goes by the catalog as it stands, and starts nothing. */
export function outlookFor({ survey, vault, host }: Catalog, session: Session): Outlook {
  const { cwd, project, notes } = session;
  const variable = survey.settings.variable(PROMPT_VARIABLE, survey.venue(cwd ?? '', notes.claudeFlags).layers);
  const ahead = forecast(session, { default: ifPresent(vault.data, () => readDefaultPrompt(vault), ignore), variable });
  const cannotOpen = ahead.obstacle && obstacleMessage(session, ahead.obstacle);
  const isLost = session.flags.includes('missing') && project !== null && survey.places.of(project).exists;
  return {
    ...ahead,
    summary: enterSentences(session, ahead, host.now()),
    cannotOpen,
    cannotContinue: cannotOpen ?? (ahead.restraint && restraintMessage(session, ahead.restraint, host.now())),
    suggestedFolder: isLost ? project : null,
    ...restoration(session, [...new Set(parseFlags(notes.claudeFlags ?? []).map(({ name }) => name))]),
  };
}
