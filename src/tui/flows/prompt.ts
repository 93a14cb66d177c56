import { outlookFor } from '../../actions/outlook.ts';
import { planPrompt, runPrompt } from '../../actions/prompt.ts';
import { messageOf } from '../../session/failure.ts';
import { builtInPrompts } from '../../session/resume-prompt.ts';
import type { Session } from '../../session/session.ts';
import type { Browser } from '../browser.ts';
import type { InputMode } from '../state/dialog.ts';
import { fieldOf } from '../state/field.ts';
import { choose, numbered, sentences, withProgress } from './dialogs.ts';

/** The editor, filled with the prompt that would be sent. Gives whether something was saved. */
export async function editPrompt(browser: Browser, session: Session, draft?: string): Promise<boolean> {
  const { catalog, surroundings } = browser;
  const { prompt, addition } = outlookFor(catalog, session);
  let asking: InputMode = {
    kind: 'input',
    screen: 'editor',
    title: `Resume prompt for ${session.title}`,
    body: sentences([`Now in effect: ${prompt.origin}.`, addition && `reprise adds: ${addition}`], { dim: true }),
    scroll: 0,
    field: fieldOf(draft ?? prompt.text, true),
    placeholder: 'saving it empty clears the prompt',
  };
  while (true) {
    const { command, mode } = await browser.ask(asking);
    const { text } = mode.field;
    const holding = (next: string | undefined): InputMode => ({ ...mode, error: undefined, field: fieldOf(next ?? text, true) });
    try {
      if (command === 'back') return false;
      if (command === 'builtIn') asking = holding(await chooseBuiltIn(browser, session));
      else if (command === 'external') {
        const { editText } = await import('../../actions/edit-text.ts');
        asking = holding(await surroundings.away(() => editText(catalog, text)));
      } else {
        const plan = planPrompt(catalog, command === 'saveDefault' ? null : session, text.trim() || null);
        await withProgress(browser, 'Saving', () => runPrompt(catalog, plan));
        const whose = command === 'saveDefault' ? 'the default prompt' : `the prompt of ${session.title}`;
        browser.notify([`${text.trim() ? 'Saved' : 'Cleared'} ${whose}.`, ...plan.warnings].join(' '));
        return true;
      }
    } catch (error) {
      // What was typed stays in the editor.
      asking = { ...mode, error: messageOf(error) };
    }
  }
}

export async function chooseBuiltIn(
  browser: Browser,
  session: Session,
  { onlyWaking = false } = {},
): Promise<string | undefined> {
  const prompts = builtInPrompts(session).slice(onlyWaking ? -session.stalled.length : 0);
  if (prompts.length === 1) return prompts[0]?.text;
  const choices = numbered(prompts.map(({ label, text }) => ({ label, hint: text })));
  return prompts[Number(await choose(browser, { title: 'Built-in prompts', body: [] }, choices))]?.text;
}
