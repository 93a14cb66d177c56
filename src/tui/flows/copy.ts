import { execa } from 'execa';
import { writeText } from 'tinyclip';
import type { Session } from '../../session/session.ts';
import { resumeCommand } from '../../text/command.ts';
import { count } from '../../text/units.ts';
import type { Browser } from '../browser.ts';

const PATIENCE_MS = 1000;

export function copyCommands(browser: Browser, sessions: Session[]): Promise<void> {
  return copy(browser, sessions.map(resumeCommand));
}

/** Tries every way at once: the terminal's own works over ssh, but never says whether it did. */
export async function copy(browser: Browser, commands: string[]): Promise<void> {
  const { env } = browser.catalog.host;
  const text = commands.join('\n');
  browser.surroundings.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  const ways = [
    // By default tmux passes on only what is put in its own buffer.
    env.TMUX && execa('tmux', ['load-buffer', '-w', '-'], { input: text, env, extendEnv: false, timeout: PATIENCE_MS }),
    !env.SSH_CONNECTION && writeText(text),
  ].filter(Boolean);
  const certain = (await Promise.allSettled(ways)).some(({ status }) => status === 'fulfilled');
  const what = commands.length === 1 ? text : count(commands.length, 'command');
  browser.notify(`${certain ? 'Copied' : 'Asked the terminal to copy'}: ${what}`);
}
