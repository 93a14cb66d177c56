import { fold } from './fold.ts';
import type { Outline } from './session.ts';

const known = new WeakMap<Outline, string>();

/** What a word is looked for in before the conversation, folded: the titles, the place and the branch, a line each. */
export function labelsOf(outline: Outline): string {
  // A whole session is searched again at every key; a bare outline only once.
  const lasts = 'state' in outline;
  let labels = lasts ? known.get(outline) : undefined;
  if (labels === undefined) {
    const generated = outline.name ? (outline.facts.generatedTitle ?? '') : '';
    labels = fold(`${outline.title}\n${generated}\n${outline.place}\n${outline.gitBranch ?? ''}`);
    if (lasts) known.set(outline, labels);
  }
  return labels;
}
