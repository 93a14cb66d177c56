import { join } from 'node:path';
import type { Home } from '../home.ts';
import type { Project } from '../project.ts';
import type { Transcript } from '../transcript.ts';

/** The demo's folders. `signing`, `limits` and `spike` are worktrees; `notes` is no repository. */
export type Workspace = Record<'api' | 'signing' | 'limits' | 'billing' | 'web' | 'spike' | 'infra' | 'docs' | 'notes', Project>;

export function makeWorkspace(home: Home): Workspace {
  const api = home.project('api').git();
  const web = home.project('web').git();
  return {
    api,
    signing: api.worktree('signing', { branch: 'fix/signing' }),
    limits: api.worktree('rate-limits', { branch: 'feat/rate-limits' }),
    billing: home.project('billing').git().mcp('ledger'),
    web,
    spike: web.worktree('edge-spike', { branch: 'spike/edge' }),
    infra: home.project('infra').git(),
    docs: home.project('docs').git(),
    notes: home.project(join(home.home, 'notes')),
  };
}

/** A finished Bash call. */
export function shell(transcript: Transcript, command: string, output: string): Transcript {
  return transcript.call('Bash', { command }).result(output);
}

/** A finished Edit call. */
export function edit(transcript: Transcript, project: Project, file: string, before: string, after: string): Transcript {
  const filePath = join(project.path, file);
  return transcript
    .call('Edit', { file_path: filePath, old_string: before, new_string: after })
    .result(`The file ${filePath} has been updated.`, { details: { filePath, oldString: before, newString: after } });
}
