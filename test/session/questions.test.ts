import { expect, test } from 'vitest';
import { matchAnswers, questionsOf } from '../../src/session/questions.ts';

const options = [{ label: 'Lint' }, { label: 'Tests' }, { label: 'Yes, all' }];
const questions = questionsOf({
  tool: 'AskUserQuestion',
  input: { questions: [{ question: 'Which?', multiSelect: true, options }] },
});

test.each([
  ['tests,LINT', 'Tests, Lint'],
  ['Yes, all', 'Yes, all'],
  ['lint,but quickly', 'lint,but quickly'],
  ['2', '2'],
])('the answer %s is sent as %s', (given, sent) => {
  expect(matchAnswers(questions, [given])).toEqual({ 'Which?': sent });
});

test('a blank answer is refused', () => {
  expect(() => matchAnswers(questions, [' '])).toThrow('1. Which?');
});
