import { planResume, type ResumeOptions, runResume } from '../../actions/resume.ts';
import type { Session } from '../../session/session.ts';
import type { Browser, Ending } from '../browser.ts';

/** Plans while a refusal can still be shown in the browser. The plan runs once the terminal is free. */
export function launch({ catalog, surroundings }: Browser, session: Session, options: ResumeOptions = {}): Ending {
  const plan = planResume(catalog, session, { ...options, claudeFlags: surroundings.claudeFlags });
  return { warnings: plan.warnings, run: () => runResume(catalog, plan) };
}
