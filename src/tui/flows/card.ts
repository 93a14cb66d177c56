import { type Card, cardFor } from '../../actions/card.ts';
import { messageOf } from '../../session/failure.ts';
import type { Session } from '../../session/session.ts';
import { callLines, cardLines } from '../../text/call.ts';
import { decisionSentence } from '../../text/decision.ts';
import type { Line } from '../../text/span.ts';
import { wrap } from '../../text/wrap.ts';
import { readDecisions } from '../../vault/decisions.ts';
import type { Browser } from '../browser.ts';
import type { Labels } from '../hints.ts';
import { present, reveal, sentences } from './dialogs.ts';
import { approve, rejectOne } from './verdict.ts';

/** With fewer rows than this, the call comes before the facts about it. */
const ROOMY = 24;
const FACT_INDENT = 10;

/** The card of a deferred call, then that of each other listed call in turn. */
export async function decide(browser: Browser, first: Session): Promise<void> {
  const { catalog } = browser;
  const listed = browser.state.results.rows.flatMap((row) =>
    row.kind === 'session' && row.session.pending ? [row.session.path] : [],
  );
  const start = listed.indexOf(first.path);
  const queue = [first.path, ...listed.slice(start + 1), ...listed.slice(0, Math.max(0, start))];
  let at = 0;
  while (queue.length > 0) {
    at %= queue.length;
    const [session] = catalog.recheck(queue.slice(at, at + 1));
    if (!session?.pending || session.holder) {
      queue.splice(at, 1);
      continue;
    }
    await reveal(browser, session.id);
    const card = cardFor(catalog, session);
    const title = `${queue.length > 1 ? `${at + 1} of ${queue.length} · ` : ''}${session.title}`;
    const labels = keysFor(session, card, queue.length);
    const command = await present(browser, 'card', { title, body: cardBody(browser, session, card), wide: true, labels });
    try {
      if (command === 'back') return;
      if (command === 'next') at++;
      else if (command === 'read') await (await import('./read.ts')).read(browser, session, 'reading');
      else if (await (command === 'reject' ? rejectOne(browser, session, card) : approve(browser, session, card, command)))
        queue.splice(at, 1);
    } catch (error) {
      browser.notify(messageOf(error), 'problem');
    }
  }
}

function keysFor({ unavailable }: Session, { questions, cannotApprove, mayOverride }: Card, waiting: number): Labels {
  const verb = questions.length > 0 ? 'answer' : 'approve';
  return {
    approve: cannotApprove || unavailable?.certain ? '' : unavailable ? `${verb} anyway` : verb,
    override: mayOverride && !cannotApprove && !unavailable ? undefined : '',
    retry: unavailable?.server && !cannotApprove ? undefined : '',
    next: waiting > 1 ? undefined : '',
  };
}

function cardBody({ catalog, state }: Browser, session: Session, card: Card): (cells: number) => Line[] {
  const earlier = readDecisions(catalog.vault, session.id).findLast(({ callId }) => callId === card.call.id);
  const warnings = sentences([card.cannotApprove, ...card.warnings, earlier && decisionSentence(earlier, false)], {
    colour: 'yellow',
  });
  const call = callLines(card.call);
  const facts = cardLines(session, catalog.host.now()).slice(0, -call.length - 1);
  return (cells) => {
    const [about, input, notes] = [
      facts.flatMap((line) => wrap(line, cells, { indent: FACT_INDENT })),
      call.flatMap((line) => wrap(line, cells, { indent: 4 })),
      warnings.flatMap((line) => wrap(line, cells)),
    ];
    const sections = state.size.rows >= ROOMY ? [notes, about, input] : [notes, [...about.slice(0, 1), ...input], about.slice(1)];
    return sections.flatMap((section) => (section.length > 0 ? [[], ...section] : [])).slice(1);
  };
}
