import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeJson } from './support/files.ts';
import { HOUR, lab } from './support/lab.ts';
import { isBefore } from './support/version.ts';

const TURN = 'CLAUDE_CODE_RESUME_INTERRUPTED_TURN';
const MAX_AGE = `${TURN}_MAX_AGE_MS`;
const STREAMING = ['-p', '--input-format=stream-json', '--output-format=stream-json', '--verbose'];

const AGES = [0.5, 1.5, 7];
const VALUES = [undefined, '0', '7.2e6', '1e15', '7_200_000', '-5'];
const SOURCES = ['shell', 'user', 'project', 'local'] as const;
const ENDINGS = ['killed-waiting', 'killed-after-result', 'api-error', 'max-turns', 'finished'] as const;

// Each ending meets every age and value. The sources take turns, and each overrules a weaker one that says otherwise.
test.skipIf(isBefore('2.1.211')).each(ENDINGS)(
  'the forecast for %s is what Claude Code does',
  async (kind) => {
    const machine = await lab();
    const session = await machine.record(kind);
    const recorded = readFileSync(session.path);
    const files = {
      user: join(machine.claudeDir, 'settings.json'),
      project: join(session.cwd, '.claude/settings.json'),
      local: join(session.cwd, '.claude/settings.local.json'),
    };
    // Without a limit of its own, reprise foretells Claude Code's alone.
    writeJson(join(machine.home, '.config/reprise/config.json'), { maxAge: '1000d' });
    const isUnfinished = kind !== 'max-turns' && kind !== 'finished';
    const cases = AGES.flatMap((hours, row) =>
      VALUES.map((value, column) => ({ hours, value, rank: (row + column + ENDINGS.indexOf(kind)) % SOURCES.length })),
    ).filter(({ value }) => isUnfinished || value === '1e15');

    const [forecasts, deeds]: [string[], string[]] = [[], []];
    for (const { hours, value, rank } of cases) {
      writeFileSync(session.path, recorded);
      machine.age(session, hours * HOUR);
      machine.model.reset();
      const env: Record<string, string> = { [TURN]: '1' };
      for (const [index, source] of SOURCES.entries()) {
        const given = value === undefined || index > rank ? undefined : index === rank ? value : '1';
        if (source === 'shell') Object.assign(env, given && { [MAX_AGE]: given });
        else if (given) writeJson(files[source], { env: { [MAX_AGE]: given } });
        else rmSync(files[source], { force: true });
      }
      const label = `${hours} h old, ${value} in ${SOURCES[rank]}`;
      const { exitCode } = await machine.reprise(['resume', session.id, '--headless', '--dry-run'], { env });
      forecasts.push(`${label}: ${{ 0: 'continues', 2: 'waits' }[exitCode ?? -1]}`);
      await machine.claude([...STREAMING, '--resume', session.id], { cwd: session.cwd, env });
      deeds.push(`${label}: ${machine.told().length > 0 ? 'continues' : 'waits'}`);
    }
    const continuing = (lines: string[]) => lines.filter((line) => line.endsWith('continues'));
    // Older versions continue more: after a turn limit, and however long ago an API error was. reprise holds those back.
    if (isBefore('2.1.358')) expect(deeds).toEqual(expect.arrayContaining(continuing(forecasts)));
    else expect(forecasts).toEqual(deeds);
    expect(continuing(forecasts).length > 0).toBe(isUnfinished);
  },
  180_000,
);
