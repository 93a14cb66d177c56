import { existsSync, renameSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { merge, put, textOf } from '../../src/demo/files.ts';
import { Home } from '../../src/demo/home.ts';
import type { SessionFile } from '../../src/demo/session-file.ts';
import type { SessionSpec } from '../../src/demo/session-spec.ts';
import { SCRIPT_FILE, type Script } from '../../src/demo/stand-in/script.ts';
import { parseRows, type Transcript } from '../../src/demo/transcript.ts';
import { standInCommand } from './stand-in.ts';

const TOOLS = 'sh bash env cat cp mv rm ln ls mkdir chmod touch grep sed head tail wc sleep ps stty printf true false'.split(' ');

/** A throwaway home that is removed when the current test ends. */
export function store(): Store {
  const made = new Store();
  onTestFinished(() => made.remove());
  return made;
}

export class Store extends Home {
  /** A whole environment. Its PATH is one folder of chosen programs, so no real `claude` is within reach. */
  readonly env: Record<string, string> = { ...this.variables, PATH: this.bin, TERM: 'xterm-256color', LANG: 'C.UTF-8' };

  constructor() {
    super();
    symlinkSync(process.execPath, join(this.bin, 'node'));
    this.tools(...TOOLS).program('claude', standInCommand);
  }

  /** The newest session added. */
  get last(): SessionFile {
    const session = this.sessions.at(-1);
    if (!session) throw new Error('This store has no session.');
    return session;
  }

  /** Like `add`, for chaining. */
  session(spec?: SessionSpec, more?: (transcript: Transcript) => unknown): this {
    this.add(spec, more);
    return this;
  }

  /** The first session whose custom name this is. */
  named(name: string): SessionFile {
    const session = this.sessions.find(({ path }) => textOf(path).includes(`"customTitle":${JSON.stringify(name)}`));
    if (!session) throw new Error(`No session is named ${name}.`);
    return session;
  }

  /** Links more of the system's programs into the PATH, where they are installed. */
  tools(...names: string[]): this {
    for (const name of names) {
      if (name === 'claude') throw new Error('Tests never run the `claude` of this machine.');
      const found = ['/bin', '/usr/bin', '/usr/local/bin', '/opt/homebrew/bin']
        .map((folder) => join(folder, name))
        .find(existsSync);
      if (found && !existsSync(join(this.bin, name))) symlinkSync(found, join(this.bin, name));
    }
    return this;
  }

  /** Writes a file, relative to the home. Returns its path. */
  write(path: string, content: string | object, mode?: number): string {
    return put(resolve(this.home, path), content, mode);
  }

  managedSettings(settings: object | string, file = 'managed-settings.json'): this {
    merge(join(this.managedDir, file), settings);
    return this;
  }

  /** Sets keys of `~/.claude.json`. */
  claudeJson(content: object | string): this {
    merge(join(this.home, '.claude.json'), content);
    return this;
  }

  /** Sets keys of reprise's own configuration. */
  config(content: object | string): this {
    merge(join(this.home, '.config/reprise/config.json'), content);
    return this;
  }

  /** Says what the stand-in does from now on, even one that is already running. */
  script(script: Script): this {
    renameSync(this.write(`${SCRIPT_FILE}.new`, script), join(this.home, SCRIPT_FILE));
    return this;
  }

  /** Each start of the stand-in `claude`, oldest first, apart from `--version`. */
  launches() {
    return parseRows(textOf(join(this.home, 'stand-in.jsonl')));
  }
}
