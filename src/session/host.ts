/** The outside world, passed in so that nothing below the command line reads it from globals. */
export interface Host {
  env: Readonly<Record<string, string | undefined>>;
  /** The folder that reprise was started in. */
  cwd: string;
  /** The script that starts reprise, for worker threads and detached runs. */
  entry: string;
  /** Milliseconds since the epoch, like every time in reprise. */
  now(): number;
}
