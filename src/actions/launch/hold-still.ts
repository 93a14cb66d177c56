import type { Catalog } from '../../catalog/catalog.ts';
import { isSwitchedOn, MAX_AGE_VARIABLE, TURN_VARIABLE } from '../../session/age-limit.ts';
import { Failure } from '../../session/failure.ts';
import { isUnfinished } from '../../session/forecast.ts';
import { requireAbility } from '../installed.ts';
import type { Stage } from './stage.ts';

/** The variables that keep Claude Code from continuing a turn by itself, whatever the settings say. */
export function holdStill(catalog: Catalog, { session, variable, isManaged }: Stage, headless: boolean): Record<string, string> {
  const turn = variable(TURN_VARIABLE);
  if (session.state === 'idle' && !turn) return {};
  // Before 2.1.221, `0` did not switch it off under `-p`.
  const off = { [TURN_VARIABLE]: headless ? '' : '0' };
  if (!isManaged(TURN_VARIABLE) || !isSwitchedOn(turn?.value) || session.state === 'idle') return off;

  requireAbility(catalog, 'ageLimit');
  const isTooOld = session.flags.includes('over-age') && session.limit?.enforced;
  if (isManaged(MAX_AGE_VARIABLE) && isUnfinished(session) && !isTooOld) {
    const ask = 'Ask your administrator to leave one of them unset, or branch it from an earlier turn.';
    throw new Failure(`${turn?.source} sets ${TURN_VARIABLE} and its age limit, so the turn would continue by itself.\n${ask}`);
  }
  return { ...off, [MAX_AGE_VARIABLE]: '1' };
}
