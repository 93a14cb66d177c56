/**
 * `prompt` starts a turn. `aside` is typed too but starts none: text queued during a turn, a built-in command or a shell
 * escape, whose `output` may follow. `notice` and `error` are Claude Code's own words, and `compaction` its summary.
 */
export interface Said {
  kind: 'prompt' | 'aside' | 'output' | 'reply' | 'thinking' | 'notice' | 'error' | 'compaction';
  at: number | null;
  text: string;
}

export interface Call {
  kind: 'call';
  at: number | null;
  id: string;
  tool: string;
  input: Record<string, unknown>;
}

export interface Result {
  kind: 'result';
  at: number | null;
  /** The call that it answers. */
  id: string;
  text: string;
  isError: boolean;
}

/** One thing in a conversation. All its text is untrusted. */
export type Message = Said | Call | Result;

const TELLING_INPUTS = ['command', 'pattern', 'file_path', 'notebook_path', 'url', 'query', 'description', 'path', 'skill'];

/** The input that best says what a call does, such as its command or its file. */
export function gistOf({ input }: Call): string {
  const values = [...TELLING_INPUTS.map((key) => input[key]), ...Object.values(input)];
  return values.find((value): value is string => typeof value === 'string' && value !== '') ?? '';
}
