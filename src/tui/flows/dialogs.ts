import { Failure } from '../../session/failure.ts';
import { safeText } from '../../text/safe.ts';
import type { Line, Style } from '../../text/span.ts';
import { bindingsOf, type Command, type Screen } from '../bindings.ts';
import type { Browser } from '../browser.ts';
import type { Choice, ChoiceMode, InputMode } from '../state/dialog.ts';
import { fieldOf } from '../state/field.ts';
import { selectPath } from '../state/list.ts';

const QUIET_MS = 300;
const REDRAW_MS = 100;

/** A plan or its outcome. */
interface Account {
  summary: string[];
  warnings: string[];
}

type Heading = Pick<ChoiceMode, 'title' | 'body' | 'wide' | 'labels'>;

/** The id of the choice that was taken, unless the user went back. */
export async function choose<Id extends string>(
  browser: Browser,
  heading: Heading,
  choices: (Choice & { id: Id })[],
  selected?: Id,
): Promise<Id | undefined> {
  const at = Math.max(
    0,
    choices.findIndex(({ id }) => id === selected),
  );
  const { command } = await browser.ask({
    kind: 'choice',
    screen: 'choice',
    scroll: 0,
    labels: { tick: '' },
    ...heading,
    choices,
    at,
  });
  return choices.find(({ id }) => id === command)?.id;
}

/** A screen's bindings as choices. */
export function choicesOf<S extends Screen>(screen: S, without: (Command<S> | false)[] = []): (Choice & { id: Command<S> })[] {
  return bindingsOf(screen).flatMap(([id, { keys, label = '' }]) => (without.includes(id) ? [] : [{ id, keys, label }]));
}

/** Choices that are taken by their number, and whose id is their index. */
export function numbered(options: Pick<Choice, 'label' | 'hint'>[]): Choice[] {
  return options.map((option, index) => ({ ...option, id: String(index), keys: index < 9 ? [String(index + 1)] : [] }));
}

/** Text to read, with the keys of a screen. */
export async function present<S extends 'page' | 'confirm' | 'card'>(
  browser: Browser,
  screen: S,
  heading: Heading,
): Promise<Command<S>> {
  const { command } = await browser.ask({ kind: 'choice', screen, scroll: 0, ...heading, choices: [], at: 0 });
  return command as Command<S>;
}

export async function confirm(browser: Browser, title: string, account: Account, yes: string): Promise<boolean> {
  return (await present(browser, 'confirm', { title, body: accountLines(account), labels: { yes } })) === 'yes';
}

/** Asks for a line of text until `accept` stops refusing it, or the user goes back. */
export async function input<T>(
  browser: Browser,
  { text = '', ...heading }: Heading & { text?: string; placeholder?: string },
  accept: (text: string) => T | Promise<T>,
): Promise<T | undefined> {
  let asking: InputMode = { kind: 'input', screen: 'input', scroll: 0, ...heading, field: fieldOf(text) };
  while (true) {
    const { command, mode } = await browser.ask(asking);
    if (command === 'back') return undefined;
    try {
      return await accept(mode.field.text.trim());
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      asking = { ...mode, error: error.message };
    }
  }
}

/** Untrusted sentences, one a paragraph. */
export function sentences(texts: (string | null | undefined | false)[], style: Style = {}): Line[] {
  return texts.flatMap((text) => (text ? [[{ text: safeText(text), ...style }]] : []));
}

/** Warnings come before the lesser sentences, which may have to scroll. */
export function accountLines({ summary, warnings }: Account): Line[] {
  return [
    ...sentences(summary.slice(0, 1)),
    ...sentences(warnings, { colour: 'yellow' }),
    ...sentences(summary.slice(1), { dim: true }),
  ];
}

/** Says how an action went: in the status line, or on a page if something was left undone. */
export async function report(browser: Browser, outcome: Account, advice = ''): Promise<void> {
  if (outcome.warnings.length > 0) await present(browser, 'page', { title: 'Done, with warnings', body: accountLines(outcome) });
  browser.notify(`${outcome.summary[0] ?? ''} ${advice}`.trim());
}

/** Runs work whose progress shows only if it turns out to be slow. */
export async function withProgress<T>(
  browser: Browser,
  label: string,
  work: (onProgress: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  let [text, timer] = [`${label}…`, setTimeout(show, QUIET_MS)];
  function show(): void {
    browser.notify(text, 'busy');
    browser.surroundings.listen(true);
    timer = setTimeout(show, REDRAW_MS);
  }
  try {
    return await work((done, total) => (text = `${label}… ${Math.floor((100 * done) / Math.max(1, total))}%`));
  } finally {
    clearTimeout(timer);
    browser.update((state) => (state.notice?.tone === 'busy' ? { ...state, notice: undefined } : state));
  }
}

/** Moves the selection to a session that an action has just made or brought back. */
export async function reveal(browser: Browser, id: string | undefined): Promise<void> {
  await browser.settled();
  const path = browser.catalog.sessions.find((session) => session.id === id)?.path;
  browser.update((state) => selectPath({ ...state, top: 0 }, path) ?? state);
}

export function clearMarks(browser: Browser): void {
  browser.update((state) => ({ ...state, marks: new Set() }));
}
