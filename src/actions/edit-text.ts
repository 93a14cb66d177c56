import { execa } from 'execa';
import type { Context } from '../catalog/context.ts';
import { onSignals } from '../claude/child.ts';
import { ignore, readText } from '../claude/disk.ts';
import { EXIT, Failure } from '../session/failure.ts';
import { scratchPath, withScratch } from '../vault/scratch.ts';

/** Lets the user change a text in their own editor, which gets the terminal. */
export function editText({ host: { env }, vault }: Context, text: string): Promise<string> {
  const editor = env.VISUAL || env.EDITOR || 'vi';
  const path = scratchPath(vault, 'md');
  return withScratch(vault, { [path]: text && `${text}\n` }, async () => {
    // As in git, the variable is a shell command of the user's own, such as `code --wait`. The path stays an argument.
    const child = execa('/bin/sh', ['-c', `${editor} "$1"`, 'sh', path], {
      env,
      extendEnv: false,
      stdio: 'inherit',
      reject: false,
    });
    const { failed, exitCode } = await child.finally(onSignals(['SIGINT', 'SIGQUIT'], ignore));
    if (exitCode === 127) throw new Failure(`The editor "${editor}" was not found. Set VISUAL or EDITOR to yours.`, EXIT.failed);
    if (failed) throw new Failure(`The editor "${editor}" ended with an error, so nothing was changed.`, EXIT.failed);
    return (readText(path) ?? '').replaceAll('\r\n', '\n').trimEnd();
  });
}
