import { appendFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { CLAUDE_VERSION } from './row-log.ts';
import { Conversation } from './stand-in/conversation.ts';
import { runHeadless } from './stand-in/headless.ts';
import { runInteractive } from './stand-in/interactive.ts';
import { parseLaunch } from './stand-in/launch.ts';
import { readSettings } from './stand-in/settings.ts';

/** Acts as Claude Code would on disk and on its streams, with no model behind it and no tool ever run. Returns the exit code. */
export async function standIn(argv: string[]): Promise<number> {
  try {
    const launch = parseLaunch(argv);
    if (launch.version) {
      console.log(`${process.env.STAND_IN_VERSION ?? CLAUDE_VERSION} (Claude Code)`);
      return 0;
    }
    // It writes made-up turns, which must never land in somebody's real sessions.
    if (process.env.REPRISE_STAND_IN_HOME !== homedir()) throw new Error('The stand-in runs only inside `reprise --demo`.');
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(REPRISE|CLAUDE)_/.test(name)));
    const record = { argv, cwd: process.cwd(), settings: launch.settings ?? null, env, pid: process.pid };
    appendFileSync(join(homedir(), 'stand-in.jsonl'), `${JSON.stringify(record)}\n`, { mode: 0o600 });
    const conversation = new Conversation(launch, readSettings(launch));
    return await (launch.print ? runHeadless(conversation) : runInteractive(conversation));
  } catch (error) {
    console.error((error as Error).message);
    return 1;
  }
}
