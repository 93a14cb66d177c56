import { millisecondsInDay } from 'date-fns/constants';
import { Availability, serverOf, type Venue } from '../claude/availability.ts';
import type { Report } from '../claude/disk.ts';
import { layersWithFlags, parseFlags } from '../claude/flags.ts';
import { type Processes, readProcesses } from '../claude/processes.ts';
import { Repositories } from '../claude/repository.ts';
import { type Retention, Settings } from '../claude/settings.ts';
import { sessionIdOf } from '../claude/store.ts';
import { ageLimit, MAX_AGE_VARIABLE } from '../session/age-limit.ts';
import { crashedAt } from '../session/crash.ts';
import type { Facts, PendingCall } from '../session/facts.ts';
import type { Problem } from '../session/failure.ts';
import { flagsOf, needsAttention, stateOf } from '../session/flags.ts';
import { branchOf } from '../session/labels.ts';
import { normalizeDrive } from '../session/place.ts';
import type { Holder, Notes, Session, Unavailability } from '../session/session.ts';
import { sessionLocks } from '../vault/lock.ts';
import { readAllNotes } from '../vault/notes.ts';
import { pinnedTranscripts } from '../vault/pins.ts';
import type { Context } from './context.ts';
import type { Entry } from './entry.ts';
import type { Kinship } from './kinship.ts';
import { LazyOutline } from './outline.ts';
import { Places } from './places.ts';

const NO_NOTES: Notes = Object.freeze({});

/** One look at everything outside the transcripts that a session's state depends on. Make a new one to see changes. */
export class Survey {
  readonly settings: Settings;
  readonly places: Places;
  readonly processes: Processes;
  /** The other reprise processes that are driving a session, by its id. */
  readonly locks: Map<string, number>;
  readonly notes: Map<string, Notes>;
  /** Each pin's transcript, by session id. */
  readonly pins: Map<string, string>;
  readonly #problems: Problem[] = [];
  readonly #report: Report = (problem) => this.#problems.push(problem);
  readonly #venues = new Map<string, Venue>();
  readonly #predictions = new WeakMap<Venue, Map<string, Unavailability | null>>();
  readonly #context: Context;
  readonly #availability: Availability;
  readonly #now: number;

  /** Given an earlier survey's places, it takes the folders to be as they were then. */
  constructor(context: Context, places?: Places) {
    const { host, home, vault } = context;
    const repositories = new Repositories();
    this.#context = context;
    this.#now = host.now();
    this.#availability = new Availability(home, this.#report);
    this.locks = sessionLocks(vault, this.#report);
    this.settings = new Settings(host, home, repositories);
    this.places = places ?? new Places(repositories, vault.cache);
    this.processes = readProcesses(home, this.#report);
    this.notes = readAllNotes(vault, this.#report);
    this.pins = pinnedTranscripts(vault, this.#report);
  }

  get problems(): Problem[] {
    return [...this.settings.problems, ...this.#problems];
  }

  /** The sessions that a process, a lock, a note or a pin has to do with. */
  idsConcerned(): string[] {
    const { holders, crashes } = this.processes;
    return [holders, crashes, this.locks, this.notes, this.pins].flatMap((byId) => [...byId.keys()]);
  }

  /** The folder in which a session resumes. */
  folderOf(path: string, facts: Facts): string | null {
    const answer = this.notes.size > 0 ? this.notes.get(sessionIdOf(path))?.folder : undefined;
    const folder = answer ?? facts.worktree ?? facts.relocatedCwd ?? facts.cwd;
    return folder ? normalizeDrive(folder) : null;
  }

  /** The settings that Claude Code would run with in a folder, given the user's `claudeArgs` and then these flags. */
  venue(cwd: string, claudeFlags: readonly string[] = []): Venue {
    const known = claudeFlags.length === 0 && this.#venues.get(cwd);
    if (known) return known;
    const flags = parseFlags([...this.#context.config.claudeArgs, ...claudeFlags]);
    const layers = layersWithFlags(this.settings.layers(cwd), flags, cwd, this.#report);
    const venue = { cwd, project: this.places.of(cwd).project, layers, flags };
    if (claudeFlags.length === 0) this.#venues.set(cwd, venue);
    return venue;
  }

  unavailability(tool: string, venue: Venue): Unavailability | null {
    const known = this.#predictions.get(venue) ?? new Map<string, Unavailability | null>();
    if (!known.has(tool)) this.#predictions.set(venue, known.set(tool, this.#availability.predict(tool, venue)));
    return known.get(tool) ?? null;
  }

  assess(entry: Entry, kinship: Kinship, retention: Retention): Session {
    const outline = new LazyOutline(entry, this, kinship);
    const { id, path, name, title, labels, cwd, facts } = outline;
    const place = outline.traced();
    const { config } = this.#context;
    const notes = this.notes.get(id) ?? NO_NOTES;
    const folderExists = place?.exists === true;
    const holder = this.#holderOf(id);
    const pinned = this.pins.has(id);
    const { ending, pending = null } = facts.tail;
    const unfinished = !holder && !pending && (ending === 'interrupted' || ending === 'failed');
    const venue = unfinished || pending ? this.venue(cwd ?? '', notes.claudeFlags) : undefined;

    const session: Session = {
      id,
      path,
      name,
      title,
      labels,
      state: 'idle',
      flags: [],
      attention: false,
      cwd,
      worktree: place?.worktree ?? null,
      project: place?.project ?? null,
      place: place?.label ?? '',
      gitBranch: branchOf(facts),
      bytes: entry.size,
      createdAt: facts.createdAt ?? null,
      updatedAt: facts.tail.updatedAt ?? null,
      modifiedAt: entry.mtime,
      expiresAt: pinned ? null : entry.mtime + retention.days * millisecondsInDay,
      parentId: outline.parentId,
      pending,
      unavailable: pending && venue ? this.#unavailable(pending, venue, notes, folderExists) : null,
      limit: unfinished && venue ? ageLimit(ending, this.settings.variable(MAX_AGE_VARIABLE, venue.layers), config.maxAge) : null,
      holder,
      stalled: entry.unsettled?.agents.filter(({ outcome }) => !holder || outcome === 'stalled') ?? [],
      swept: pinned && this.pins.get(id) === path,
      damage: damageOf(entry, facts, holder !== null),
      notes,
      facts,
    };
    const circumstances = {
      now: this.#now,
      staleAfter: config.staleAfter,
      folderExists,
      pinned,
      unreadable: entry.unreadable !== undefined,
      crashedAt: crashedAt(session, this.processes.crashes.get(id)),
    };
    session.state = stateOf(session);
    session.flags = flagsOf(session, circumstances);
    session.attention = needsAttention(session, circumstances);
    return session;
  }

  #holderOf(id: string): Holder | null {
    const pid = this.locks.get(id);
    return this.processes.holders.get(id) ?? (pid === undefined ? null : { pid, kind: 'reprise', waitingFor: null, tmux: null });
  }

  #unavailable({ id, tool }: PendingCall, venue: Venue, notes: Notes, folderExists: boolean): Unavailability | null {
    const predicted = this.unavailability(tool, venue);
    if (notes.unavailableCall !== id) {
      return predicted && !folderExists && !predicted.certain
        ? { ...predicted, reason: `Its folder is gone. ${predicted.reason}` }
        : predicted;
    }
    const seen = 'The last run ended in tool_deferred_unavailable.';
    const cause = predicted?.reason ?? 'Its MCP server may have failed to start.';
    return { server: serverOf(tool), searched: [], ...predicted, reason: `${seen} ${cause}`, certain: true };
  }
}

/** A live process may be halfway through writing its last line. */
function damageOf({ unreadable, end }: Entry, { damagedRows, zeroed }: Facts, running: boolean): string | null {
  if (unreadable) return `It cannot be read: ${unreadable}`;
  if (!damagedRows && !zeroed && end !== 'torn') return null;
  const findings = [
    damagedRows && `${damagedRows} damaged ${damagedRows === 1 ? 'row was' : 'rows were'} skipped.`,
    zeroed && 'Part of it is NUL bytes, as a crash can leave.',
    end === 'torn' && !running && 'Its last line is cut short.',
  ];
  return findings.filter(Boolean).join(' ') || null;
}
