import * as v from 'valibot';
import type { PendingCall } from './facts.ts';
import { Failure } from './failure.ts';

const QuestionSchema = v.object({
  question: v.string(),
  header: v.fallback(v.string(), ''),
  multiSelect: v.fallback(v.boolean(), false),
  options: v.fallback(v.array(v.object({ label: v.string(), description: v.fallback(v.string(), '') })), []),
});

export type Question = v.InferOutput<typeof QuestionSchema>;

/** What an AskUserQuestion call asks; empty for any other call. */
export function questionsOf({ tool, input }: Pick<PendingCall, 'tool' | 'input'>): Question[] {
  if (tool !== 'AskUserQuestion') return [];
  const parsed = v.safeParse(v.object({ questions: v.array(QuestionSchema) }), input);
  return parsed.success ? parsed.output.questions : [];
}

/** Each answer by its question's text, as Claude Code wants them. */
export function matchAnswers(questions: Question[], answers: string[]): Record<string, string> {
  if (answers.length !== questions.length || answers.some((answer) => !answer.trim())) {
    const list = questions.map(({ question }, index) => `  ${index + 1}. ${question}`).join('\n');
    throw new Failure(`Give one answer for each question, in order, and quote any that has spaces:\n${list}`);
  }
  return Object.fromEntries(questions.map((question, index) => [question.question, spelled(question, answers[index] ?? '')]));
}

/** Labels take the question's own spelling. Anything else is free text, and stays as it is. */
function spelled({ options, multiSelect }: Question, answer: string): string {
  const labelFor = (text: string): string | undefined =>
    options.find(({ label }) => label.toLowerCase() === text.trim().toLowerCase())?.label;
  if (options.some(({ label }) => label === answer)) return answer;
  const labels = (multiSelect ? answer.split(',') : [answer]).map(labelFor);
  return labels.every(Boolean) ? labels.join(', ') : answer;
}
