import type { Command } from 'commander';
import type { Invocation } from './invocation.ts';

export interface CommandEntry {
  name: string;
  summary: string;
  /** It may start Claude Code, so what follows `--` is Claude Code's flags. */
  launches?: true;
  /** Adds the command's arguments, options, examples and action. Only the command in use is loaded. */
  load(): Promise<{ define(command: Command, invocation: Invocation): void }>;
}

export const COMMANDS: CommandEntry[] = [
  { name: 'list', summary: 'list the sessions that match a query', load: () => import('./commands/list.ts') },
  { name: 'show', summary: 'show a session, and what resuming it would do', load: () => import('./commands/show.ts') },
  { name: 'export', summary: 'print a conversation as Markdown or JSON', load: () => import('./commands/export.ts') },
  { name: 'resume', summary: 'open a session in its own folder', launches: true, load: () => import('./commands/resume.ts') },
  {
    name: 'reopen',
    summary: 'bring back the sessions lost in a crash',
    launches: true,
    load: () => import('./commands/reopen.ts'),
  },
  { name: 'prompt', summary: 'print or set a resume prompt', load: () => import('./commands/prompt.ts') },
  { name: 'approve', summary: 'run a deferred call, once', launches: true, load: () => import('./commands/approve.ts') },
  { name: 'answer', summary: 'answer a deferred question', launches: true, load: () => import('./commands/answer.ts') },
  { name: 'reject', summary: 'refuse a deferred call', launches: true, load: () => import('./commands/reject.ts') },
  { name: 'branch', summary: 'start a new session from an old one', launches: true, load: () => import('./commands/branch.ts') },
  { name: 'rename', summary: 'name a session, for Claude Code too', load: () => import('./commands/rename.ts') },
  { name: 'pin', summary: "keep sessions from Claude Code's sweep", load: () => import('./commands/pin.ts') },
  { name: 'unpin', summary: 'let the sweep take sessions again', load: () => import('./commands/unpin.ts') },
  { name: 'rehome', summary: 'move the sessions of a folder that has gone', load: () => import('./commands/rehome.ts') },
  { name: 'purge', summary: 'move sessions to the trash', load: () => import('./commands/purge.ts') },
  { name: 'clean', summary: 'purge what is stale, empty or left behind', load: () => import('./commands/clean.ts') },
  { name: 'undo', summary: 'restore the last purge or clean', load: () => import('./commands/undo.ts') },
  { name: 'trash', summary: 'list, restore from or empty the trash', load: () => import('./commands/trash.ts') },
  { name: 'doctor', summary: "check Claude Code's settings and disk use", load: () => import('./commands/doctor.ts') },
  { name: 'completion', summary: 'print the completion script for a shell', load: () => import('./commands/completion.ts') },
];

export function commandNamed(name: string | undefined): CommandEntry | undefined {
  return COMMANDS.find((entry) => entry.name === name);
}
