import { fold } from './fold.ts';
import { placeLabel } from './place.ts';
import type { Outline } from './session.ts';

/** What a word is looked for in before the conversation, folded. */
export interface Labels {
  title: string;
  /** The titles, the project and the branch, a line each. */
  all: string;
}

export const NO_LABELS: Labels = { title: '', all: '' };

const known = new WeakMap<Outline, Labels>();

export function labelsOf(outline: Outline): Labels {
  // A whole session is searched again at every key; a bare outline only once.
  const lasts = 'state' in outline;
  let labels = lasts ? known.get(outline) : undefined;
  if (!labels) {
    const generated = outline.name ? (outline.facts.generatedTitle ?? '') : '';
    const all = fold(`${outline.title}\n${generated}\n${placeLabel(outline)}\n${outline.gitBranch ?? ''}`);
    labels = { title: all.slice(0, all.indexOf('\n')), all };
    if (lasts) known.set(outline, labels);
  }
  return labels;
}
