import { planResume, type ResumeOptions, runHeadless, runResume } from '../actions/resume.ts';
import type { Session } from '../session/session.ts';
import type { ChangeOptions } from './help.ts';
import type { Invocation } from './invocation.ts';
import { printLaunch, printReport } from './launching.ts';
import { printJson, say } from './output.ts';

/** Starts Claude Code on a session with the flags after `--`, and sets the exit code. */
export async function openSession(
  invocation: Invocation,
  session: Session,
  options: ResumeOptions & ChangeOptions = {},
): Promise<void> {
  const catalog = await invocation.catalog();
  const plan = planResume(catalog, session, { ...options, claudeFlags: invocation.claudeFlags });
  if (options.dryRun) return printLaunch({ ...plan, prompt: plan.prompt?.text ?? null }, options.json);
  say(plan.warnings.join('\n'));
  if (options.headless) {
    if (process.stderr.isTTY) say(plan.summary.join('\n'));
    invocation.exitCode = printReport(plan.session, await runHeadless(catalog, plan), options);
    return;
  }
  invocation.exitCode = await runResume(catalog, plan);
  if (options.json) printJson({ id: session.id, cwd: plan.launch.cwd, exitCode: invocation.exitCode });
}
