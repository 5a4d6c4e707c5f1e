import { refuse } from "../arguments.ts";
import { bell, HEIGHTS, LAYERS, TAIL_START, WIDTHS } from "./ziggurat.ts";

const TWO_TO_32 = 4294967296;
const TWO_TO_53 = 9007199254740992;

/**
 * A seeded stream of random numbers (xoshiro128**) that splits into independent named streams.
 *
 * @example
 * ```ts
 * import { Random } from "@assay/assay";
 *
 * const noise = new Random(1).split("noise");
 * console.log(noise.normal(0, 0.1));
 * ```
 */
export class Random {
  readonly #key: string;
  // Not #private: that doubles the bytecode of `bits`, and V8 then stops inlining it.
  private a = 0x243f6a88 | 0;
  private b = 0x13198a2e | 0;
  private c = 0x03707344 | 0;
  private d = 0x299f31d0 | 0;

  /** Starts the stream that belongs to `seed`. */
  constructor(seed: number | string) {
    this.#key = String(seed);
    // The generator's step is linear, so each character is stirred in through a non-linear mix.
    for (let i = 0; i < this.#key.length + 4; i++) {
      const stirred = avalanche(this.a + this.d + (this.#key.charCodeAt(i) + 1 || 0));
      this.a = this.b;
      this.b = this.c;
      this.c = this.d;
      this.d = stirred;
    }
  }

  /** The child stream called `name`. It depends on the seed and the names, never on past draws. */
  split(name: string | number): Random {
    return new Random(`${this.#key}/${JSON.stringify(name)}`);
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const a = this.a, b = this.b;
    const scrambled = Math.imul(b, 5);
    const c = this.c ^ a, d = this.d ^ b;
    this.a = a ^ d;
    this.b = b ^ c;
    this.c = c ^ (b << 9);
    this.d = (d << 11) | (d >>> 21);
    return Math.imul((scrambled << 7) | (scrambled >>> 25), 9);
  }

  /** A uniform draw from [low, high), with 53 random bits. */
  uniform(low = 0, high = 1): number {
    const unit = ((this.bits() >>> 5) * 67108864 + (this.bits() >>> 6)) / TWO_TO_53;
    return low + (high - low) * unit;
  }

  /** This stream as a plain function like `Math.random`, to hand to another library. */
  source(): () => number {
    return () => this.uniform();
  }

  /** One of 0, 1, …, count - 1, each exactly as likely as the others. */
  integer(count: number): number {
    if (!(count >= 1) || (count | 0) !== count) {
      refuse("draw an integer", "count", "an integer from 1 to 2^31 - 1", count);
    }
    if (count > 2 ** 21) return this.#largeInteger(count);
    // Lemire's method: scale 32 bits, and redraw the few values that would favour some results.
    for (;;) {
      const bits = this.bits();
      const low = Math.imul(bits, count) >>> 0;
      if (low >= count || low >= TWO_TO_32 % count) return ((bits >>> 0) * count / TWO_TO_32) | 0;
    }
  }

  /** True with the given probability. */
  bernoulli(probability = 0.5): boolean {
    return this.uniform() < probability;
  }

  /** -1 or +1, by a fair coin. */
  sign(): number {
    return (this.bits() >> 31) | 1;
  }

  /** A normal draw with the given mean and standard deviation. */
  normal(mean = 0, sd = 1): number {
    const bits = this.bits();
    const layer = bits & (LAYERS - 1);
    const x = (this.bits() + (bits >>> 8) / 16777216) / 2147483648 * WIDTHS[layer];
    // Merged with the result of a call, x would be boxed on the heap at every draw.
    if (Math.abs(x) < WIDTHS[layer + 1]) return mean + sd * x;
    return mean + sd * this.#normalAtEdge(x, layer);
  }

  /** `length` results of `draw`, as a flat array. */
  sample(length: number, draw: (rng: Random) => number): Float64Array {
    const draws = new Float64Array(length);
    for (let i = 0; i < length; i++) draws[i] = draw(this);
    return draws;
  }

  /** Puts `items` in a uniformly random order, in place, and returns them. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const chosen = this.integer(last + 1);
      const item = items[chosen];
      items[chosen] = items[last];
      items[last] = item;
    }
    return items;
  }

  /** Past 2^21 the scaled product no longer fits a double, so mask and redraw instead. */
  #largeInteger(count: number): number {
    for (;;) {
      const candidate = this.bits() >>> Math.clz32(count - 1);
      if (candidate < count) return candidate;
    }
  }

  /** The one draw in a hundred that lands where a layer sticks out beyond the curve. */
  #normalAtEdge(x: number, layer: number): number {
    if (layer > 0) {
      return this.uniform(HEIGHTS[layer], HEIGHTS[layer + 1]) < bell(x) ? x : this.normal();
    }
    for (;;) {
      const excess = -Math.log(1 - this.uniform()) / TAIL_START;
      if (-2 * Math.log(1 - this.uniform()) > excess * excess) {
        return Math.sign(x) * (TAIL_START + excess);
      }
    }
  }
}

/** A one-to-one mix in which each input bit flips about half of the output bits. */
function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}
