import { expect, test } from 'vitest';
import { lab } from './support/lab.ts';

test('a name and Enter, from another folder, open the conversation, which takes the first key', async () => {
  const machine = await lab();
  await machine.record('multi-turn', { name: 'quokka' });
  await machine.record('finished');
  const app = machine.terminal(['reprise'], { cwd: machine.project('elsewhere') });
  await app.toShow('type to search');
  await app.type('quokka\rzebra');
  await app.toShow('Answer three');
  await app.notToShow('all actions');
  await machine.say(app, ' crossing');
  await expect.poll(() => machine.told().at(-1)?.latest).toContain('zebra crossing');
  expect(machine.told().at(-1)?.text).toContain('Question one');
});
