import { Failure } from '../../session/failure.ts';
import type { Question } from '../../session/questions.ts';
import { visibleText } from '../../text/safe.ts';
import type { Browser } from '../browser.ts';
import type { ChoiceMode } from '../state/dialog.ts';
import { input, numbered, sentences } from './dialogs.ts';

/** One answer for each question. Going back returns to the question before. */
export async function askQuestions(browser: Browser, questions: Question[]): Promise<string[] | undefined> {
  const answers: string[] = [];
  for (let question = questions[0]; question; question = questions[answers.length]) {
    const place = questions.length > 1 ? ` (${answers.length + 1} of ${questions.length})` : '';
    const answer = await askQuestion(browser, question, `${question.header || 'Question'}${place}`);
    if (answer !== undefined) answers.push(answer);
    else if (answers.pop() === undefined) return undefined;
  }
  return answers;
}

async function askQuestion(
  browser: Browser,
  { question, options, multiSelect }: Question,
  title: string,
): Promise<string | undefined> {
  const body = sentences([visibleText(question)], { bold: true });
  const offered = options.map(({ label, description }) => ({ label: visibleText(label), hint: visibleText(description) }));
  let asking: ChoiceMode = {
    kind: 'choice',
    screen: 'choice',
    title,
    body,
    scroll: 0,
    wide: true,
    choices: numbered([...offered, { label: 'Something else…' }]),
    at: 0,
    ...(multiSelect ? { ticked: new Set(), labels: { choose: 'done' } } : { labels: { tick: '' } }),
  };
  while (true) {
    const { command, mode } = await browser.ask(asking);
    if (command === 'back') return undefined;
    const picked = mode.ticked?.size ? mode.ticked : new Set([command]);
    const labels = options.filter((_, index) => picked.has(String(index))).map(({ label }) => label);
    if (!picked.has(String(options.length))) return labels.join(', ');
    const typed = await input(browser, { title, body, placeholder: 'your answer' }, (text) => {
      if (!text) throw new Failure('Type an answer.');
      return text;
    });
    if (typed) return [...labels, typed].join(', ');
    asking = mode;
  }
}
