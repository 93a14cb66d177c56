import type { Host } from '../session/host.ts';

export async function complete(_host: Host, _args: string[]): Promise<number> {
  throw new Error('Not built yet.');
}
