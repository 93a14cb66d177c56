import type { Command } from 'commander';
import { type Diagnosis, diagnose } from '../../actions/doctor.ts';
import { userHome } from '../../claude/home.ts';
import { safeLine } from '../../text/safe.ts';
import type { Line, Style } from '../../text/span.ts';
import { count, size, tilde } from '../../text/units.ts';
import { wrap } from '../../text/wrap.ts';
import { withExamples } from '../help.ts';
import type { Invocation } from '../invocation.ts';
import { print, printJson } from '../output.ts';
import { withProgress } from '../progress.ts';

const MOST_PROJECTS = 10;
const YELLOW: Style = { colour: 'yellow' };

export function define(command: Command, invocation: Invocation): void {
  command.option('--json', 'print JSON').action(async ({ json }: { json?: boolean }) => {
    const catalog = await invocation.catalog();
    // Saving first shows whether the index can be written.
    await catalog.save();
    const diagnosis = await withProgress('Measuring sessions:', (update) => diagnose(catalog, update));
    if (json) return printJson(diagnosis);
    const cells = process.stdout.columns || Number.POSITIVE_INFINITY;
    print(reportLines(diagnosis, userHome(invocation.host)).flatMap((line) => wrap(line, cells, { indent: 4 })));
  });
  withExamples(command, {
    'reprise doctor': 'the settings that apply in this folder, and what is wrong anywhere',
    "reprise doctor --json | jq '.traps'": 'only the settings that do not do what they seem to',
  });
}

function reportLines({ claude, store, settings, traps, problems, disk }: Diagnosis, home: string): Line[] {
  const span = (text: string, style: Style = {}): Line[number] => ({ text: safeLine(text), ...style });
  const heading = (text: string): Line[] => [[], [span(text, { bold: true })]];
  const from = (source: string): Line[number] => span(`  (${tilde(source, home)})`, { dim: true });
  const sized = (bytes: number, text: string): Line => [span(`${size(bytes).padStart(9)}  ${text}`)];
  const others = disk.projects.slice(MOST_PROJECTS);

  return [
    [span(`Claude Code ${claude.version ?? ''}`.trim(), { bold: true }), ...(claude.path ? [from(claude.path)] : [])],
    ...(claude.warning ? [[span(`  ${claude.warning}`, YELLOW)]] : []),
    ...heading('Settings in this folder'),
    ...settings.flatMap(({ name, value, source, effect }) => [
      value === null
        ? [span(`  ${name}`), span('  unset', { dim: true })]
        : [span(`  ${name}`), span(`  ${value}`, { colour: 'cyan' }), from(source)],
      [span(`    ${effect}`, { dim: true })],
    ]),
    ...heading(`Disk use of ${tilde(store, home)}`),
    ...disk.projects
      .slice(0, MOST_PROJECTS)
      .map(({ project, sessions, bytes }) =>
        sized(bytes, `${project ? tilde(project, home) : 'no folder'}, ${count(sessions, 'session')}`),
      ),
    ...(others.length > 0
      ? [
          sized(
            others.reduce((sum, { bytes }) => sum + bytes, 0),
            count(others.length, 'other project'),
          ),
        ]
      : []),
    sized(disk.sessions, 'all sessions, with their side files'),
    ...(disk.leftovers > 0 ? [sized(disk.leftovers, 'side files whose session is gone: reprise clean')] : []),
    ...(disk.trash > 0 ? [sized(disk.trash, 'the trash: reprise trash empty')] : []),
    ...(disk.pins > 0 ? [sized(disk.pins, 'held only by pins')] : []),
    ...heading(traps.length + problems.length > 0 ? count(traps.length + problems.length, 'problem') : 'No problems found.'),
    ...traps.flatMap(({ setting, source, message }) => [[span(`  ${setting}`, YELLOW), from(source)], [span(`    ${message}`)]]),
    ...problems.flatMap(({ path, message }) => [[span(`  ${tilde(path, home)}`, YELLOW)], [span(`    ${message}`)]]),
  ];
}
