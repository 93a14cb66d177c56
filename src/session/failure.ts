export const EXIT = { done: 0, notFound: 1, refused: 2, pending: 3, failed: 4, cancelled: 130 } as const;

/** An error meant for the user: its message says what happened and what to do next. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = EXIT.refused) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** Something on disk that reprise could not use, and worked around. */
export interface Problem {
  path: string;
  message: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
