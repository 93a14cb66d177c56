import { pagesBackwards } from './live-branch.ts';
import { readPage } from './messages.ts';
import { withTranscript } from './open.ts';

const [USUAL_BYTES, MOST_BYTES] = [2 ** 17, 2 ** 21];
const LONGEST_TEXT = 4000;

/** Untrusted text; null for what is not there, or lies too far back. */
export interface Exchange {
  prompt: string | null;
  reply: string | null;
}

/** The live branch's last prompt and the last reply to it, from the end of the file alone. */
export function lastExchange(path: string): Exchange {
  return withTranscript(path, (fd, { size }) => {
    const near = exchangeIn(fd, size, USUAL_BYTES);
    return near.prompt === null && size > USUAL_BYTES ? exchangeIn(fd, size, MOST_BYTES) : near;
  });
}

function exchangeIn(fd: number, size: number, bytes: number): Exchange {
  let reply: string | null = null;
  for (const page of pagesBackwards(fd, { from: Math.max(0, size - bytes), to: size })) {
    for (const message of page ? readPage(fd, page).reverse() : []) {
      if (message.kind === 'prompt') return { prompt: startOf(message.text), reply };
      if (message.kind === 'reply') reply ??= startOf(message.text);
    }
  }
  return { prompt: null, reply };
}

/** The copy lets go of the whole message, which a slice would keep in memory. */
function startOf(text: string): string {
  return structuredClone(text.slice(0, LONGEST_TEXT));
}
