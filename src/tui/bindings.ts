import { noCall, noExpiring, noLostSession, noRows, noSession, notMissing, notStalled } from './state/refusals.ts';
import type { State } from './state/state.ts';

export interface Binding {
  keys: string[];
  /** What it does, for the menu and the docs. */
  help: string;
  /** Its word in the footer or a dialog. Without one it is not shown there. */
  label?: string;
  /** Its letter in the menu. */
  letter?: string;
  /** Why it does not apply just now. */
  refusal?(state: State): string | undefined;
}

/** Every key of every screen. Input, the footer, the menu and the docs all come from here. */
// biome-ignore format: one binding a line
export const BINDINGS = {
  list: {
    open: { keys: ['enter', 'ctrl+j'], letter: 'o', label: 'resume', help: 'resume, or decide a deferred call', refusal: noSession },
    read: { keys: ['ctrl+o'], letter: 'v', label: 'read', help: 'read the transcript', refusal: noSession },
    branch: { keys: ['ctrl+f'], letter: 'b', label: 'branch', help: 'branch into a new session', refusal: noSession },
    prompt: { keys: ['ctrl+e'], letter: 'e', label: 'prompt', help: 'edit the resume prompt', refusal: noSession },
    purge: { keys: ['ctrl+x'], letter: 'x', label: 'purge', help: 'purge to the trash', refusal: noRows },
    rename: { keys: ['ctrl+r'], letter: 'r', label: 'rename', help: 'rename', refusal: noSession },
    copy: { keys: ['ctrl+y'], letter: 'y', help: 'copy the command that resumes it', refusal: noRows },
    pin: { keys: [], letter: 'p', help: 'pin against the sweep, or unpin', refusal: noRows },
    details: { keys: [], letter: 'i', help: 'show all details', refusal: noSession },
    wake: { keys: [], letter: 'w', help: 'wake a stalled subagent', refusal: notStalled },
    reject: { keys: [], letter: 'j', help: 'reject the deferred calls', refusal: noCall },
    rehome: { keys: [], letter: 'f', help: 'say where its folder went', refusal: notMissing },
    mark: { keys: ['tab'], letter: 'm', label: 'mark', help: 'mark, for bulk actions', refusal: noSession },
    markAll: { keys: [], letter: 'M', help: 'mark every row listed', refusal: noSession },
    scope: { keys: ['ctrl+a'], letter: 'a', label: 'scope', help: 'scope: all, repository, worktree' },
    attention: { keys: ['ctrl+t'], letter: 'n', label: 'attention', help: 'only what needs attention' },
    sort: { keys: [], letter: 's', help: 'sort by age or size' },
    group: { keys: [], letter: 'g', help: 'group by project' },
    undo: { keys: ['ctrl+_'], letter: 'u', help: 'undo the last purge' },
    trash: { keys: [], letter: 't', help: 'open the trash' },
    clean: { keys: [], letter: 'c', help: 'clean up what is stale or empty' },
    reopen: { keys: [], letter: 'l', help: 'reopen the sessions lost in a crash', refusal: noLostSession },
    keep: { keys: ['ctrl+k'], letter: 'k', help: 'keep the sessions about to expire', refusal: noExpiring },
    menu: { keys: ['right', '?'], label: 'all actions', help: 'the menu (→ at the end of the query, ? on an empty one)' },
    back: { keys: ['esc'], help: 'clear the marks, then the query; then quit' },
  },
  everywhere: {
    up: { keys: ['up', 'ctrl+p'], help: 'move up' },
    down: { keys: ['down', 'ctrl+n'], help: 'move down' },
    pageUp: { keys: ['pageup'], help: 'move or scroll a page up' },
    pageDown: { keys: ['pagedown'], help: 'move or scroll a page down' },
    suspend: { keys: ['ctrl+z'], help: 'suspend to the shell' },
    quit: { keys: ['ctrl+c'], help: 'quit' },
  },
  field: {
    left: { keys: ['left', 'ctrl+b'], help: 'a character back' },
    right: { keys: ['right', 'ctrl+f'], help: 'a character on' },
    wordLeft: { keys: ['alt+b', 'ctrl+left', 'alt+left'], help: 'a word back' },
    wordRight: { keys: ['alt+f', 'ctrl+right', 'alt+right'], help: 'a word on' },
    start: { keys: ['home', 'ctrl+a'], help: 'to the start of the line' },
    end: { keys: ['end', 'ctrl+e'], help: 'to the end of the line' },
    backspace: { keys: ['backspace'], help: 'delete the character before' },
    delete: { keys: ['delete', 'ctrl+d'], help: 'delete the character under the cursor' },
    deleteWord: { keys: ['ctrl+w', 'alt+backspace'], help: 'delete a word' },
    deleteLine: { keys: ['ctrl+u'], help: 'delete the query, or the line' },
    deleteRest: { keys: ['ctrl+k'], help: 'delete to the end of the line' },
  },
  menu: {
    choose: { keys: ['enter', 'ctrl+j'], label: 'choose', help: 'do what is selected' },
    back: { keys: ['esc', 'left', '?'], label: 'back', help: 'close the menu' },
  },
  choice: {
    choose: { keys: ['enter', 'ctrl+j'], label: 'choose', help: 'take the selected choice; its letter or digit does too' },
    tick: { keys: ['space', 'tab'], label: 'tick', help: 'tick an option, where a question takes several' },
    back: { keys: ['esc'], label: 'back', help: 'go back' },
  },
  confirm: {
    yes: { keys: ['y'], label: 'yes', help: 'go ahead' },
    back: { keys: ['n', 'esc', 'enter'], label: 'cancel', help: 'cancel' },
  },
  page: {
    back: { keys: ['esc', 'q', 'enter'], label: 'back', help: 'go back' },
  },
  input: {
    submit: { keys: ['enter', 'ctrl+j'], label: 'confirm', help: 'accept the text' },
    back: { keys: ['esc'], label: 'back', help: 'go back' },
  },
  editor: {
    submit: { keys: ['enter'], label: 'save', help: 'save for this session; after \\ it breaks the line' },
    back: { keys: ['esc'], label: 'cancel', help: 'leave without saving' },
    newLine: { keys: ['ctrl+j', 'alt+enter'], label: 'new line', help: 'break the line' },
    builtIn: { keys: ['tab'], label: 'built-ins', help: 'choose a built-in prompt' },
    saveDefault: { keys: ['ctrl+s'], label: 'save as default', help: 'save as the default for all sessions' },
    external: { keys: ['ctrl+g'], label: 'editor', help: 'edit in $VISUAL or $EDITOR' },
  },
  resume: {
    continue: { keys: ['c'], label: 'Continue with this prompt', help: 'open it and send the prompt' },
    edit: { keys: ['e', 'ctrl+e'], label: 'Edit the prompt', help: 'edit the prompt first' },
    open: { keys: ['o'], label: 'Just open', help: 'open it and send nothing' },
    wake: { keys: ['w'], label: 'Wake the stalled subagent', help: 'use a prompt that wakes a stalled subagent' },
  },
  branch: {
    open: { keys: ['o'], label: 'Branch and open it', help: 'make the branch and resume it' },
    create: { keys: ['b'], label: 'Branch and stay here', help: 'only make the branch' },
    turn: { keys: ['t'], label: 'From an earlier turn…', help: 'pick the last turn in the reader' },
    folder: { keys: ['w'], label: 'In another worktree…', help: 'choose where the branch works' },
  },
  card: {
    approve: { keys: ['a'], label: 'approve', help: 'run the call once, with an optional note; or answer its questions' },
    override: { keys: ['o'], label: 'override the gate', help: 'pass a gate that has deferred an approved call again' },
    retry: { keys: ['m'], label: 'retry with --mcp-config', help: 'approve an unavailable call, naming its MCP configuration' },
    reject: { keys: ['r'], label: 'reject', help: 'refuse the call, with an optional reason' },
    next: { keys: ['n', 'right'], label: 'next', help: 'leave it waiting and show the next call' },
    read: { keys: ['v', 'ctrl+o'], label: 'read', help: 'read what led to the call' },
    back: { keys: ['esc', 'q'], label: 'back', help: 'leave it waiting' },
  },
  reader: {
    pick: { keys: ['enter'], label: 'pick', help: 'pick the marked turn, when choosing where to branch' },
    nextTurn: { keys: ['right', ']'], label: 'next turn', help: 'to the next turn' },
    previousTurn: { keys: ['left', '['], label: 'previous', help: 'to the previous turn' },
    search: { keys: ['/', 'ctrl+s'], label: 'search', help: 'search; Enter keeps the search and Esc drops it' },
    fold: { keys: ['tab', 'o'], label: 'fold', help: 'unfold or fold tool calls, thinking and summaries' },
    branch: { keys: ['b', 'ctrl+f'], label: 'branch here', help: 'branch after the marked turn' },
    nextMatch: { keys: ['n'], label: 'next match', help: 'to the next match' },
    previousMatch: { keys: ['N'], help: 'to the previous match' },
    down: { keys: ['j'], help: 'a line down' },
    up: { keys: ['k'], help: 'a line up' },
    pageDown: { keys: ['space'], help: 'a page down' },
    top: { keys: ['g', 'home'], label: 'top', help: 'to the start' },
    end: { keys: ['G', 'end'], label: 'end', help: 'to the end' },
    back: { keys: ['esc', 'q', 'ctrl+o'], label: 'back', help: 'go back' },
  },
  trash: {
    restore: { keys: ['enter', 'r'], label: 'restore', help: 'restore what is marked, else the selected session, or a whole purge on its heading' },
    tick: { keys: ['tab', 'space'], label: 'mark', help: 'mark' },
    empty: { keys: ['e'], label: 'empty', help: 'empty the trash, for good' },
    back: { keys: ['esc', 'q'], label: 'back', help: 'go back' },
  },
  clean: {
    submit: { keys: ['enter'], label: 'purge ticked', help: 'purge what is ticked, after a confirmation' },
    tick: { keys: ['space', 'tab'], label: 'tick', help: 'tick or untick a row, or a whole project on its heading' },
    tickAll: { keys: ['a'], label: 'all', help: 'tick or untick everything' },
    back: { keys: ['esc', 'q'], label: 'back', help: 'go back' },
  },
} satisfies Record<string, Record<string, Binding>>;

export type Screen = keyof typeof BINDINGS;
export type Command<S extends Screen> = S extends Screen ? keyof (typeof BINDINGS)[S] & string : never;

export function bindingsOf<S extends Screen>(screen: S): [Command<S>, Binding][] {
  return Object.entries(BINDINGS[screen]) as [Command<S>, Binding][];
}

export function commandFor<S extends Screen>(screen: S, key: string): Command<S> | undefined {
  return bindingsOf(screen).find(([, { keys }]) => keys.includes(key))?.[0];
}

/** What the menu offers, in its order. */
export const MENU = bindingsOf('list').filter(([, { letter }]) => letter);
