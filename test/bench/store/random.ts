/** A seeded source of choices. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** Above 0 and below 1, by xorshift. */
  next() {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  below(limit: number) {
    return Math.floor(this.next() * limit);
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)] as T;
  }

  /** Picks by Zipf's law: the nth item is 1/n as likely as the first. */
  favour<T>(items: readonly T[]) {
    return items[Math.floor((items.length + 1) ** this.next()) - 1] as T;
  }

  logNormal(median: number, mean: number) {
    if (mean < median) throw new RangeError(`No log-normal distribution has median ${median} and mean ${mean}.`);
    const normal = Math.sqrt(-2 * Math.log(this.next())) * Math.cos(2 * Math.PI * this.next());
    return Math.ceil(median * Math.exp(normal * Math.sqrt(2 * Math.log(mean / median))));
  }

  uuid() {
    const hex = (digits: number) => Array.from({ length: digits }, () => this.below(16).toString(16)).join('');
    return `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`;
  }
}
