import type { Command } from 'commander';
import { outlookFor } from '../../actions/outlook.ts';
import { defaultPromptFor, planPrompt, runPrompt } from '../../actions/prompt.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { Failure } from '../../session/failure.ts';
import { type ResumePrompt, wakePrompt } from '../../session/resume-prompt.ts';
import type { Session } from '../../session/session.ts';
import { type ChangeOptions, SESSION_HELP, withChangeOptions, withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson, say } from '../output.ts';

interface PromptOptions extends ChangeOptions {
  default?: boolean;
  edit?: boolean;
  clear?: boolean;
  wake?: string;
}

export function define(command: Command, invocation: Invocation): void {
  command
    .argument('[session]', SESSION_HELP)
    .argument('[text]', 'the new prompt; put -- before one that begins with a dash')
    .option('--default', 'in place of a session: the prompt for all that have none')
    .option('--edit', 'change it in $VISUAL or $EDITOR')
    .option('--wake <agent-id>', 'save a prompt that wakes this stalled subagent')
    .option('--clear', 'remove it');
  withChangeOptions(command).action((first: string | undefined, second: string | undefined, options: PromptOptions) => {
    if (options.default ? second !== undefined : first === undefined) throw new Failure('Name either a session or --default.');
    return options.default ? prompt(invocation, undefined, first, options) : prompt(invocation, first, second, options);
  });
  withExamples(command, {
    'reprise prompt nightly': 'print what a continuation would send',
    'reprise prompt nightly "The database is back. Retry the import."': 'send this next time, once',
    'reprise prompt --default --edit': 'write the prompt for every session',
  });
}

async function prompt(
  invocation: Invocation,
  name: string | undefined,
  given: string | undefined,
  options: PromptOptions,
): Promise<void> {
  const { edit, clear, wake, dryRun, json } = options;
  if ([given ?? edit, clear, wake].filter((choice) => choice !== undefined).length > 1)
    throw new Failure('Give only one of a text (or --edit), --wake and --clear.');
  const catalog = await invocation.catalog();
  const session = name === undefined ? null : await invocation.exactly(name);
  const text = wake === undefined ? given : wakePrompt(stalledAgent(session, wake));
  if (text === undefined && !edit && !clear) {
    const current = promptOf(catalog, session);
    if (json) return printJson({ id: session?.id ?? null, prompt: current.text, source: current.source, origin: current.origin });
    say(`This is ${current.origin}.`);
    return print(current.text);
  }

  const edited =
    edit && (await (await import('../../actions/edit-text.ts')).editText(catalog, text ?? promptOf(catalog, session).text));
  const plan = planPrompt(catalog, session, edit ? edited || null : (text ?? null));
  if (!dryRun) await runPrompt(catalog, plan);
  if (json) printJson({ id: session?.id ?? null, prompt: plan.text, summary: plan.summary, dryRun: Boolean(dryRun) });
  else if (dryRun) print(plan.summary.join('\n'));
  else say(plan.text === null ? 'Cleared.' : 'Saved.');
}

function promptOf(catalog: Catalog, session: Session | null): ResumePrompt {
  return session ? outlookFor(catalog, session).prompt : defaultPromptFor(catalog);
}

function stalledAgent(session: Session | null, id: string): string {
  const ids = session?.stalled.map((agent) => agent.id) ?? [];
  if (ids.includes(id)) return id;
  throw new Failure(
    ids.length > 0
      ? `${id} is not one of its stalled subagents: ${ids.join(', ')}.`
      : '--wake needs a session with a stalled subagent.',
  );
}
