import { refuse, requireInteger } from "../arguments.ts";

const TWO_TO_32 = 4294967296;
const TWO_TO_53 = 9007199254740992;

// Marsaglia and Tsang's ziggurat covers half of the bell curve with layers of equal area.
const LAYERS = 256;
/** Where the base layer ends and the tail begins. */
const TAIL_START = 3.6541528853610088;
const LAYER_AREA = 0.004928673233974655;

const bell = (x: number): number => Math.exp(-0.5 * x * x);

/** The half-width of each layer, from the base up to a width of zero. */
const WIDTHS = new Float64Array(LAYERS + 1);
WIDTHS[0] = LAYER_AREA / bell(TAIL_START);
WIDTHS[1] = TAIL_START;
for (let layer = 2; layer < LAYERS; layer++) {
  const below = WIDTHS[layer - 1];
  WIDTHS[layer] = Math.sqrt(-2 * Math.log(LAYER_AREA / below + bell(below)));
}

/** The height of each layer's floor. */
const HEIGHTS = WIDTHS.map(bell);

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
    const x = low + (high - low) * unit;
    if (x < high && low < high) return x;
    // Rounding has carried the draw up to `high`, or there is nothing below it.
    if (!(low <= high && x < Infinity)) refuseInterval(low, high);
    return low;
  }

  /** This stream as a plain function like `Math.random`, to hand to another library. */
  source(): () => number {
    return () => this.uniform();
  }

  /** One of 0, 1, …, count - 1, each exactly as likely as the others. */
  integer(count: number, mistakenEnd?: never): number {
    if (mistakenEnd !== undefined) {
      refuse(
        "draw an integer",
        "a second argument",
        "absent: write 1 + integer(6) for a die",
        mistakenEnd,
      );
    }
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
    // A chance that was computed may be out by its rounding.
    if (!(probability > -1e-9 && probability < 1 + 1e-9)) {
      refuse("toss a coin", "probability", "between 0 and 1", probability);
    }
    return this.uniform() < probability;
  }

  /** -1 or +1, by a fair coin. */
  sign(): number {
    return (this.bits() >> 31) | 1;
  }

  /** A normal draw with the given mean and standard deviation. */
  normal(mean = 0, sd = 1): number {
    if (!(sd >= 0)) refuse("draw a normal number", "sd", "at least 0", sd);
    const bits = this.bits();
    const layer = bits & (LAYERS - 1);
    const x = (this.bits() + (bits >>> 8) / 16777216) / 2147483648 * WIDTHS[layer];
    // Merged with the result of a call, x would be boxed on the heap at every draw.
    if (Math.abs(x) < WIDTHS[layer + 1]) return mean + sd * x;
    return mean + sd * this.#normalAtEdge(x, layer);
  }

  /** `length` results of `draw`, as a flat array. */
  sample(length: number, draw: (rng: Random) => number): Float64Array {
    requireInteger("draw a sample", "length", length, 0);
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

function refuseInterval(low: number, high: number): never {
  refuse("draw a uniform number", "high - low", "finite and at least 0", high - low);
}

/** A one-to-one mix in which each input bit flips about half of the output bits. */
function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}
