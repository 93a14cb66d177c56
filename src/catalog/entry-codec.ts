import type { Entry } from './entry.ts';
import type { Segment } from './packs.ts';

/** Entries as they are stored: a run of numbers, some of which point into a list in which each string appears once. */
export interface Encoded {
  numbers: Float64Array;
  strings: string[];
}

type Value = string | number | undefined;

/** Common fields get a place each, in the order that `decode` reads them. Whatever else an entry has goes along as JSON. */
export function encode(entries: Entry[]): Encoded {
  const numbers: number[] = [];
  const strings = new Map<string, number>();
  const put = (...values: Value[]): void => {
    for (const value of values) {
      if (typeof value === 'string' && !strings.has(value)) strings.set(value, strings.size);
      numbers.push((typeof value === 'string' ? strings.get(value) : value) ?? Number.NaN);
    }
  };
  const rare = (fields: object): Value => (JSON.stringify(fields) === '{}' ? undefined : JSON.stringify(fields));

  for (const { path, size, mtime, ctime, ino, born, offset, fingerprint, facts, text, ...entry } of entries) {
    const { tail, turns, opened, hasConversation, headless, inTerminal, createdAt, firstUuid, lastPromptAt, ...more } = facts;
    const { permissionMode, name, generatedTitle, opening, openingRank, cwd, ...otherFacts } = more;
    const { ending, updatedAt, repliedAt, exitedAt, lastUuid, gitBranch, model, contextTokens, ...otherTail } = tail;
    const cut = path.lastIndexOf('/');
    put(path.slice(0, cut), path.slice(cut), size, mtime, ctime, ino, born, offset, fingerprint);
    put(ending, updatedAt, repliedAt, exitedAt, lastUuid, gitBranch, model, contextTokens);
    put(turns, ...[opened, hasConversation, headless, inTerminal].map(Number), createdAt, firstUuid, lastPromptAt);
    put(permissionMode, name, generatedTitle, opening, openingRank, cwd);
    put(text?.length);
    for (const segment of text ?? []) put(...segment);
    put(rare(entry), rare(otherFacts), rare(otherTail));
  }
  return { numbers: Float64Array.from(numbers), strings: [...strings.keys()] };
}

/** Every entry comes out with the same shape, which is most of why this is faster than JSON. */
export function decode({ numbers, strings }: Encoded): Entry[] {
  let at = 0;
  const number = (): number => numbers[at++] as number;
  const optional = (): number | undefined => (Number.isNaN(numbers[at++]) ? undefined : numbers[at - 1]);
  const string = (): string | undefined => (Number.isNaN(numbers[at++]) ? undefined : strings[numbers[at - 1] as number]);
  const flag = (): true | undefined => numbers[at++] === 1 || undefined;
  const segment = (): Segment => [string() ?? '', number(), number(), number(), number()];
  const addRare = (target: object): void => {
    const json = string();
    if (json) Object.assign(target, JSON.parse(json));
  };

  const entries: Entry[] = [];
  while (at < numbers.length) {
    const entry: Entry = {
      path: `${string()}${string()}`,
      size: number(),
      mtime: number(),
      ctime: number(),
      ino: number(),
      born: number(),
      offset: number(),
      fingerprint: number(),
      facts: {
        tail: {
          ending: string() as Entry['facts']['tail']['ending'],
          updatedAt: optional(),
          repliedAt: optional(),
          exitedAt: optional(),
          lastUuid: string(),
          gitBranch: string(),
          model: string(),
          contextTokens: optional(),
        },
        turns: number(),
        opened: flag(),
        hasConversation: flag(),
        headless: flag(),
        inTerminal: flag(),
        createdAt: optional(),
        firstUuid: string(),
        lastPromptAt: optional(),
        permissionMode: string(),
        name: string(),
        generatedTitle: string(),
        opening: string(),
        openingRank: optional(),
        cwd: string(),
      },
      text: undefined,
    };
    const segments = optional();
    if (segments !== undefined) entry.text = segments === 1 ? [segment()] : Array.from({ length: segments }, segment);
    addRare(entry);
    addRare(entry.facts);
    addRare(entry.facts.tail);
    entries.push(entry);
  }
  return entries;
}
