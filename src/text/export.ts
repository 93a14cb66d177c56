import type { Message } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { callText } from './call-text.ts';
import { safeLine, safeText } from './safe.ts';

const FENCE = /^( *)(`{3,}|~{3,})(.*)$/;
/** A code span, to be left alone, or the start of an HTML tag. */
const CODE_OR_TAG = /(?<![`\\])`[^`]+`(?!`)|<(?=[a-z/!?])/gi;

/** Writes a conversation as Markdown, one message at a time. No message can change how the next one reads. */
export class MarkdownExport {
  #speaker: string | undefined;

  head({ title, id, cwd, gitBranch }: Session): string {
    const facts = Object.entries({ Session: id, Folder: cwd, 'Git branch': gitBranch });
    return `# ${literal(title)}\n\n${facts.map(([label, value]) => (value ? `- ${label}: ${literal(value)}\n` : '')).join('')}`;
  }

  message(message: Message, turn: number): string {
    const body = bodyOf(message);
    if (!body) return '';
    const when = message.at === null ? '' : ` · ${new Date(message.at).toISOString().slice(0, -8).replace('T', ' ')} UTC`;
    const fromClaude = message.kind === 'reply' || message.kind === 'call';
    const speaker = message.kind === 'prompt' || message.kind === 'aside' ? 'You' : fromClaude ? 'Claude' : this.#speaker;
    const heading = speaker !== this.#speaker || message.kind === 'prompt' ? `\n### ${speaker}\n` : '';
    this.#speaker = speaker;
    return `${message.kind === 'prompt' ? `\n## Turn ${turn}${when}\n` : ''}${heading}\n${body}\n`;
  }
}

function bodyOf(message: Message): string {
  switch (message.kind) {
    case 'prompt':
    case 'aside':
    case 'reply':
      return prose(message.text);
    case 'call': {
      const { text, language } = callText(message);
      return `**${literal(message.tool)}**\n\n${fenced(text, language)}`;
    }
    case 'result':
      return `${message.isError ? 'Error' : 'Result'}:${message.text ? `\n\n${fenced(message.text)}` : ' empty'}`;
    case 'output':
      return fenced(message.text);
    case 'compaction':
      return `**Compacted.** From here on, Claude had this summary:\n\n${fenced(message.text)}`;
    case 'notice':
    case 'error':
      return `> ${literal(message.text)}`;
    default:
      return '';
  }
}

/** Markdown stays Markdown, but not its HTML. Text that might leave a fence open is fenced whole. */
function prose(untrusted: string): string {
  const lines: string[] = [];
  let open: { indent: string; marks: string } | undefined;
  for (const line of safeText(untrusted).split('\n')) {
    const [, indent = '', marks = '', info = ''] = FENCE.exec(line) ?? [];
    lines.push(open ? line : line.replace(CODE_OR_TAG, (found) => (found === '<' ? '&lt;' : found)));
    if (!open) open = marks && !(marks[0] === '`' && info.includes('`')) ? { indent, marks } : undefined;
    else if (line.trim() && !line.startsWith(open.indent)) break;
    else if (marks.startsWith(open.marks) && /^[ \t]*$/.test(info)) {
      if (indent !== open.indent) break;
      open = undefined;
    }
  }
  return open ? fenced(untrusted) : lines.join('\n');
}

function fenced(untrusted: string, language = ''): string {
  const text = safeText(untrusted).trimEnd();
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** One line in which nothing is Markdown. */
function literal(untrusted: string): string {
  return safeLine(untrusted).replace(/[\\`*[\]<~&]|(?<!\w)_/g, '\\$&');
}
