import { claudeVersion } from '../../support/oracles.ts';

/** Whether the Claude Code under test predates this version. */
export function isBefore(version: string) {
  return claudeVersion.localeCompare(version, 'en', { numeric: true }) < 0;
}
