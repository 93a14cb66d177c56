import { basename, dirname } from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { Survey } from '../../catalog/survey.ts';
import type { Venue } from '../../claude/availability.ts';
import { flagArguments } from '../../claude/flags.ts';
import { checkFlags, givenFlags, type Manner, withRemembered, worthRemembering } from '../../claude/given-flags.ts';
import { isFiledUnder } from '../../claude/home.ts';
import { buildLaunch, type Launch, type LaunchRequest } from '../../claude/launch.ts';
import { findProgram } from '../../claude/program.ts';
import { ageLimit, MAX_AGE_VARIABLE, type Variable } from '../../session/age-limit.ts';
import { Failure } from '../../session/failure.ts';
import { isOverAge } from '../../session/flags.ts';
import { modeToPass } from '../../session/forecast.ts';
import type { Notes, Session } from '../../session/session.ts';
import { commandFor } from '../../text/command.ts';
import { obstacleMessage } from '../../text/forecast.ts';
import { scratchPath } from '../../vault/scratch.ts';
import { givenFolder } from '../given-folder.ts';
import { requireAbility } from '../installed.ts';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** The options of every action that starts Claude Code. */
export interface LaunchOptions {
  /** The folder to run in, from now on. */
  in?: string | undefined;
  claudeFlags?: string[] | undefined;
  /** Leave out, and forget, the flags that were remembered. */
  forgetFlags?: boolean | undefined;
}

/** Where and with what Claude Code would start on a session. */
export interface Stage {
  /** The session as it is with these options. */
  session: Session;
  venue: Venue;
  survey: Survey;
  /** What to store once it starts. */
  remember: Notes;
  warnings: string[];
  variable(name: string): Variable | undefined;
  /** Managed settings beat everything that reprise can pass. */
  isManaged(name: string): boolean;
  launch(request: Pick<LaunchRequest, 'env' | 'settings' | 'prompt'> & { without?: string | undefined }): Launch;
}

export function stageFor(catalog: Catalog, found: Session, manner: Manner, options: LaunchOptions): Stage {
  const { host, config, vault } = catalog;
  const cwd = folderFor(catalog, found, options.in);
  checkReachable(catalog, found, cwd);
  const given = givenFlags(options.claudeFlags ?? [], [host.cwd, cwd]);
  const flags = withRemembered(options.forgetFlags ? [] : (found.notes.claudeFlags ?? []), given);
  const survey = new Survey(catalog);
  const venue = survey.venue(cwd, flagArguments(flags));
  checkFlags(venue.flags, manner, cwd);
  const variable = (name: string): Variable | undefined => survey.settings.variable(name, venue.layers);
  const kept = flagArguments(worthRemembering(flags));
  const session = movedTo(catalog, found, cwd, variable(MAX_AGE_VARIABLE));
  return {
    session,
    venue,
    survey,
    remember: {
      ...(options.in === undefined ? {} : { folder: cwd }),
      ...(given.length > 0 || options.forgetFlags ? { claudeFlags: kept.length > 0 ? kept : undefined } : {}),
    },
    warnings: [
      ...survey.settings.problems.map(({ path, message }) => `${path}: ${message}`),
      ...(findProgram(config.claudeCommand, host) ? [] : [`Claude Code (${config.claudeCommand}) is not installed.`]),
    ],
    variable,
    isManaged: (name) => venue.layers.some(({ scope, values }) => scope === 'managed' && name in Object(values.env)),
    launch: ({ without, ...request }) =>
      buildLaunch({
        ...request,
        command: config.claudeCommand,
        id: session.id,
        venue: without ? { ...venue, flags: [...venue.flags, { name: '--disallowedTools', values: [without] }] } : venue,
        manner,
        mode: modeToPass(session, manner !== 'terminal'),
        scratch: () => scratchPath(vault, 'json'),
      }),
  };
}

function folderFor({ host }: Catalog, session: Session, answer: string | undefined): string {
  if (answer === undefined) {
    if (session.cwd === null || session.flags.includes('missing')) throw new Failure(obstacleMessage(session, 'missing'));
    return session.cwd;
  }
  return givenFolder(host, answer);
}

/** Claude Code finds a session by id, and even when given a path writes to the file that the id leads to. */
function checkReachable(catalog: Catalog, session: Session, cwd: string): void {
  const { id, path, title } = session;
  const isHome = isFiledUnder(cwd, basename(dirname(path)));
  const twin = !isHome && catalog.where((other) => other.id === id && other.path !== path).find(({ swept }) => !swept);
  if (twin || !UUID.test(id)) {
    const cause = twin ? `${twin.path} has the same id` : 'its file is not named after a session id';
    throw new Failure(`Claude Code cannot resume ${title}: ${cause}.\nBranch it instead: ${commandFor('branch', { id: path })}`);
  }
  if (!isHome) requireAbility(catalog, 'anyFolder', ', or branch it into that folder');
}

/** Another folder, or other settings, can mean another age limit. */
function movedTo({ config, host }: Catalog, session: Session, cwd: string, maxAge: Variable | undefined): Session {
  const { state } = session;
  const limit = state === 'interrupted' || state === 'failed' ? ageLimit(state, maxAge, config.maxAge) : null;
  const flags: Session['flags'] = session.flags.filter((flag) => flag !== 'missing' && flag !== 'over-age');
  const moved = { ...session, cwd, limit };
  return { ...moved, flags: isOverAge(moved, host.now()) ? ['over-age', ...flags] : flags };
}
