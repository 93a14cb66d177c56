import { resolve } from 'node:path';
import { Failure } from '../session/failure.ts';
import { statIfPresent } from './disk.ts';
import { type Flag, isInline, parseFlags } from './flags.ts';

const PATH_FLAGS = ['--mcp-config', '--settings', '--plugin-dir', '--add-dir'];
/** What Claude Code forgets between runs. */
const REMEMBERED = [...PATH_FLAGS, '--setting-sources', '--fallback-model', '--disallowedTools'];

const CHOOSES_SESSION = ['-r', '--resume', '-c', '--continue', '--session-id', '--from-pr'];
const SETS_PROTOCOL = ['--input-format', '--output-format'];
const BREAKS_DECISION = ['--permission-prompt-tool', '--no-session-persistence', '--bare', '--safe-mode', '--bg', '--background'];

export type Manner = 'terminal' | 'headless' | 'decision';

/** The flags after `--`, with paths made absolute so that they mean the same from any folder. The first base that has a path wins. */
export function givenFlags(args: readonly string[], bases: string[]): Flag[] {
  const flags = parseFlags(args);
  if (flags[0]?.name === '' || args.includes('--'))
    throw new Failure("Only Claude Code's flags can follow --. A prompt goes in --prompt, --note or --reason.");
  const locate = (path: string): string =>
    bases.map((base) => resolve(base, path)).find((found) => statIfPresent(found)) ?? resolve(bases[0] ?? '', path);
  return flags.map(({ name, values }) => ({
    name,
    values: PATH_FLAGS.includes(name) ? values.map((value) => (isInline(value) ? value : locate(value))) : values,
  }));
}

/** A flag that is given again replaces the remembered one. */
export function withRemembered(remembered: readonly string[], given: Flag[]): Flag[] {
  return [...parseFlags(remembered).filter(({ name }) => !given.some((flag) => flag.name === name)), ...given];
}

export function worthRemembering(flags: Flag[]): Flag[] {
  return flags.filter(({ name }) => REMEMBERED.includes(name));
}

/** Refuses flags that would undo what reprise promises, and files that Claude Code would not find. */
export function checkFlags(flags: Flag[], manner: Manner, cwd: string): void {
  for (const { name, values } of flags) {
    const objection = objectionTo(name, manner);
    if (objection) throw new Failure(`${name} cannot be passed to Claude Code here: ${objection}.`);
    if (REMEMBERED.includes(name) && values.length === 0) throw new Failure(`${name} needs a value.`);
    const lost = PATH_FLAGS.includes(name) && values.find((value) => !isInline(value) && !statIfPresent(resolve(cwd, value)));
    if (lost)
      throw new Failure(
        `${name} names ${lost}, which is not there. Give another after --, or if it is remembered, pass --forget-flags.`,
      );
  }
}

function objectionTo(name: string, manner: Manner): string | undefined {
  if (CHOOSES_SESSION.includes(name)) return 'reprise chooses the session';
  if (name === '--fork-session') return 'use reprise branch';
  if (name === '-p' || name === '--print') return manner === 'terminal' ? 'use --headless' : 'reprise passes it itself';
  if (manner !== 'terminal' && SETS_PROTOCOL.includes(name)) return "reprise reads Claude Code's output itself; use --json";
  return manner === 'decision' && BREAKS_DECISION.includes(name) ? 'reprise could not keep control of the call' : undefined;
}
