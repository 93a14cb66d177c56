import type { Random } from './random.ts';

const GLUE = 'the to a and in is of that it for this with now not on we so but when will can from should are be let'.split(' ');
const VERBS = 'Fix Add Refactor Debug Review Migrate Remove Test Document Rename Investigate Update Split Profile'.split(' ');
const NOUNS = `test file error function config build request user type query cache token schema route handler session worker queue
  webhook retry timeout index parser client server database migration login invoice payment upload search layout button form
  deploy pipeline metric logger socket stream buffer thread lock permission account email report export filter cursor`.split(
  /\s+/,
);
const FOREIGN =
  `認証 テスト を修正して ください データベース 設定ファイル エラーが 発生しました 请检查 数据库 오류를 수정 ошибка запрос
  Größe überprüfen café déjà configuración ＡＰＩ ✅ 🚀`.split(/\s+/);
const SYLLABLES = [...'bcdfghlmnprstv'].flatMap((first) =>
  ['a', 'e', 'i', 'o', 'u', 'an', 'er', 'is'].map((rest) => first + rest),
);
const POOL_LENGTH = 2_000_000;

/** Text of any length, cut from pools that are written once, so that gigabytes take seconds. */
export class Corpus {
  readonly #random: Random;
  readonly #words: string[];
  readonly #pools: Record<'prose' | 'foreign' | 'code' | 'log' | 'base64', string>;

  constructor(random: Random) {
    this.#random = random;
    const coined = () => Array.from({ length: 2 + random.below(3) }, () => random.pick(SYLLABLES)).join('');
    this.#words = [...NOUNS, ...Array.from({ length: 30_000 }, coined)];
    this.#pools = {
      prose: pool(() => this.#sentence(GLUE)),
      foreign: pool(() => this.#sentence(FOREIGN)),
      code: pool(() => this.#statement()),
      log: pool(() => `${random.pick(['✓', 'PASS', '\x1b[31mFAIL\x1b[0m', 'warn'])} ${this.path()} (${random.below(900)} ms)\n`),
      base64: Buffer.from(Uint8Array.from({ length: POOL_LENGTH * 0.75 }, () => random.below(256))).toString('base64'),
    };
  }

  text(kind: 'prose' | 'foreign' | 'code' | 'log' | 'base64', length: number) {
    const source = this.#pools[kind];
    if (length > POOL_LENGTH / 2) return ''.padEnd(length, source).toWellFormed();
    const start = source.indexOf(kind === 'base64' ? '' : ' ', this.#random.below(POOL_LENGTH - length)) + 1;
    return source.slice(start, start + length).toWellFormed();
  }

  word() {
    return this.#random.favour(this.#words);
  }

  title() {
    const random = this.#random;
    const topic = random.chance(0.06) ? random.pick(FOREIGN) : random.pick(NOUNS);
    return `${random.pick(VERBS)} ${topic} ${this.word()} ${random.pick(['in', 'for', 'after'])} ${this.word()} ${this.word()}`;
  }

  name() {
    return `${this.#random.pick(NOUNS)}-${this.#random.pick(this.#words)}`;
  }

  path() {
    return `src/${this.#random.pick(NOUNS)}/${this.word()}.ts`;
  }

  #sentence(glue: string[]) {
    const random = this.#random;
    const words = Array.from({ length: 5 + random.below(14) }, () => (random.chance(0.5) ? random.favour(glue) : this.word()));
    const ending = random.pick(['. ', '. ', '. ', '? ', '.\n\n', ':\n- ', ' — ', ` in \`${this.path()}\`. `]);
    return `${random.pick(VERBS)} ${words.join(' ')}${ending}`;
  }

  #statement() {
    const [a, b, c] = [this.word(), this.word(), this.word()];
    return this.#random.pick([
      `import { ${a} } from "./${b}.ts";\n`,
      `export function ${a}(${b}: string, ${c} = {}) {\n`,
      `  const ${a} = await ${b}.${c}({ "type": "${b}", retries: 3 });\n`,
      `\tif (!${a}) throw new Error("${b} has no ${c}\\n");\n`,
      `  // The ${a} of each ${b} is its ${c}.\n`,
      `  return ${a}.map((${b}) => ${b}.${c});\n}\n\n`,
    ]);
  }
}

function pool(piece: () => string) {
  const pieces: string[] = [];
  for (let length = 0; length < POOL_LENGTH; length += pieces.at(-1)?.length ?? 0) pieces.push(piece());
  return pieces.join('');
}
