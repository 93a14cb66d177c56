import type { Catalog } from '../catalog/catalog.ts';
import { NEWEST_TESTED } from '../claude/abilities.ts';
import { isAtLeast } from '../claude/version.ts';
import type { Problem } from '../session/failure.ts';
import { type Surroundings, VARIABLE_EFFECTS } from '../text/setting-effects.ts';
import { count } from '../text/units.ts';
import { diskUse } from './disk-use.ts';
import { installedClaude } from './installed.ts';

export interface Setting {
  name: string;
  value: string | null;
  /** `shell`, a settings file, or `default`. */
  source: string;
  effect: string;
}

/** A value that does not do what it seems to. */
export interface Trap {
  setting: string;
  source: string;
  message: string;
}

export interface Diagnosis {
  claude: { path: string | null; version: string | null; newestTested: string; warning: string | null };
  store: string;
  /** As they take effect in the current folder. */
  settings: Setting[];
  /** In the current folder, or any that has a session. */
  traps: Trap[];
  problems: Problem[];
  disk: Awaited<ReturnType<typeof diskUse>>;
}

export async function diagnose(catalog: Catalog, onProgress?: (done: number, total: number) => void): Promise<Diagnosis> {
  const installed = installedClaude(catalog, { fresh: true });
  const version = installed?.version ?? null;
  const folders = [catalog.host.cwd, ...catalog.survey.places.existing()];
  const [here = [], ...elsewhere] = folders.map((folder) => settingsIn(catalog, folder, version));
  const traps = [here, ...elsewhere].flat().flatMap(({ traps }) => traps);
  const damage = catalog.sessions.flatMap(({ path, damage }) => (damage ? [{ path, message: damage }] : []));
  return {
    claude: { path: installed?.path ?? null, version, newestTested: NEWEST_TESTED, warning: versionWarning(catalog, installed) },
    store: catalog.home.root,
    settings: [...here.map(({ setting }) => setting), retentionSetting(catalog)],
    traps: distinct([...traps, ...retentionTraps(catalog)]),
    problems: distinct([...catalog.problems, ...damage]),
    disk: await diskUse(catalog, onProgress),
  };
}

function settingsIn({ survey }: Catalog, folder: string, version: string | null): { setting: Setting; traps: Trap[] }[] {
  const { layers } = survey.venue(folder);
  const around: Surroundings = {
    variable: (name) => survey.settings.variable(name, layers),
    isBefore: (minimum) => version !== null && !isAtLeast(version, minimum),
  };
  return Object.entries(VARIABLE_EFFECTS).map(([name, effectOf]) => {
    const { value, source = 'default' } = around.variable(name) ?? {};
    const { effect, traps = [] } = effectOf(value, around);
    return {
      setting: { name, value: value ?? null, source, effect },
      traps: traps.flatMap((message) => (message ? [{ setting: name, source, message }] : [])),
    };
  });
}

function retentionSetting({ retention: { days, source }, sessions }: Catalog): Setting {
  const expiring = sessions.filter(({ flags }) => flags.includes('expiring') && !flags.includes('empty')).length;
  const due = expiring > 0 ? ` ${count(expiring, 'session')} may go within 7 days; see reprise list is:expiring.` : '';
  const effect = `Sessions untouched for ${count(days, 'day')} are deleted, in every project, unless pinned.${due}`;
  return { name: 'cleanupPeriodDays', value: source && String(days), source: source ?? 'default', effect };
}

function retentionTraps({ survey, retention: { days, source } }: Catalog): Trap[] {
  const general = survey.settings.retention([]).days;
  const message = `A sweep that starts in that project deletes sessions everywhere after ${count(days, 'day')}, not ${general}.`;
  return days < general ? [{ setting: 'cleanupPeriodDays', source: source ?? 'default', message }] : [];
}

function versionWarning({ config }: Catalog, installed: ReturnType<typeof installedClaude>): string | null {
  if (!installed) return `"${config.claudeCommand}" was not found, so sessions can be browsed but not resumed.`;
  if (!installed.version) return 'It did not say which version it is.';
  if (isAtLeast(NEWEST_TESTED, installed.version)) return null;
  return `It is newer than ${NEWEST_TESTED}, the newest version that reprise was tested with.`;
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
