import { type Outlook, outlookFor } from '../../actions/outlook.ts';
import { Failure } from '../../session/failure.ts';
import { isUnfinished } from '../../session/forecast.ts';
import type { Session } from '../../session/session.ts';
import { restraintReason } from '../../text/forecast.ts';
import { safeLine } from '../../text/safe.ts';
import { situation } from '../../text/situation.ts';
import type { Line } from '../../text/span.ts';
import type { Browser } from '../browser.ts';
import type { Flow } from '../flows.ts';
import { choicesOf, choose, sentences } from './dialogs.ts';
import { launch } from './launch.ts';
import { chooseBuiltIn, editPrompt } from './prompt.ts';

/** What Enter does, by the session's state. */
export async function open(browser: Browser, chosen: Session, { waking = false } = {}): Flow {
  const { catalog } = browser;
  if (chosen.holder) return (await import('./running.ts')).reachRunning(browser, chosen);
  if (chosen.pending) return (await import('./card.ts')).decide(browser, chosen);
  const lost = outlookFor(catalog, chosen).enter === 'where';
  const home = lost ? await (await import('./folder.ts')).rehome(browser, chosen, { offerOnlyThis: true }) : { session: chosen };
  if (!home) return;

  let { session } = home;
  let outlook = outlookAt(browser, session, home.folder);
  if (outlook.enter === 'nothing') throw new Failure(outlook.cannotOpen ?? outlook.summary.join(' '));
  if (outlook.enter === 'open' && !waking) return launch(browser, session, { in: home.folder });

  let wakening = waking ? await chooseBuiltIn(browser, session, { onlyWaking: true }) : undefined;
  if (waking && !wakening) return;
  let selected = outlook.preselect;
  while (true) {
    const prompt = wakening ? { text: wakening, origin: 'a built-in prompt' } : outlook.prompt;
    const heading = { title: `Resume ${session.title}`, body: offerLines(browser, session, outlook, prompt) };
    const choices = choicesOf('resume', [session.stalled.length <= (wakening ? 1 : 0) && 'wake']);
    const choice = await choose(browser, heading, choices, wakening ? 'continue' : selected);
    if (!choice) return;
    if (choice === 'open') return launch(browser, session, { in: home.folder });
    // Choosing to send the prompt that is shown is a fresh instruction, which an over-age turn needs.
    const fresh = wakening || outlook.restraint ? prompt.text : undefined;
    if (choice === 'continue') return launch(browser, session, { in: home.folder, continue: true, prompt: fresh });
    if (choice === 'wake') wakening = (await chooseBuiltIn(browser, session, { onlyWaking: true })) ?? wakening;
    else if (await editPrompt(browser, session, wakening)) {
      session = catalog.current(session);
      [outlook, wakening, selected] = [outlookAt(browser, session, home.folder), undefined, 'continue'];
    }
  }
}

/** The outlook once the question of a missing folder has been answered. */
function outlookAt({ catalog }: Browser, session: Session, folder?: string): Outlook {
  return outlookFor(catalog, {
    ...session,
    cwd: folder ?? session.cwd,
    flags: session.flags.filter((flag) => flag !== 'missing'),
  });
}

function offerLines({ catalog }: Browser, session: Session, outlook: Outlook, prompt: { text: string; origin: string }): Line[] {
  const now = catalog.host.now();
  const caution = isUnfinished(session) && outlook.restraint && `${restraintReason(session, outlook.restraint, now)}.`;
  return [
    ...situation(session, now).map((span) => [{ ...span, text: safeLine(span.text) }]),
    ...sentences(caution ? [caution] : [], { colour: 'yellow' }),
    ...sentences([`Continuing sends ${prompt.origin}:`], { dim: true }),
    ...sentences([prompt.text], { bold: true }),
    ...sentences([outlook.addition && `reprise adds: ${outlook.addition}`], { dim: true }),
  ];
}
