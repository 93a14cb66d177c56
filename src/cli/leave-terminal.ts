import { closeSync, fstatSync } from 'node:fs';
import { ifPresent, ignore } from '../claude/disk.ts';

/**
 * As it exits, Node puts its terminal's modes back as it found them, unless the descriptor is closed. That must not happen in a
 * pipeline, where it would take the keyboard from `fzf` or `less`, nor after a hang-up, where it aborts.
 */
export function leaveTerminalAlone(): void {
  const isDevice = (fd: number): boolean => ifPresent('', () => fstatSync(fd).isCharacterDevice(), ignore) ?? false;
  process.once('exit', () => {
    const ownsTerminal = isDevice(1) && process.getBuiltinModule('node:tty').isatty(1);
    for (const fd of ownsTerminal ? [] : [0, 1, 2].filter(isDevice)) closeSync(fd);
  });
}
