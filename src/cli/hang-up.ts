import { closeSync, fstatSync } from 'node:fs';
import { ifPresent, ignore } from '../claude/disk.ts';

/** As it exits, Node resets its terminal, and aborts if that has hung up. It leaves a closed descriptor alone. */
export function exitQuietlyAfterHangUp(): void {
  const letGo = (fd: number): void => {
    if (fstatSync(fd).isCharacterDevice() && !process.getBuiltinModule('node:tty').isatty(fd)) closeSync(fd);
  };
  process.once('exit', () => {
    for (const fd of [0, 1, 2]) ifPresent('', () => letGo(fd), ignore);
  });
}
