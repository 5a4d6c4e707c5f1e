import { requireInteger, requireProbability } from "../arguments.ts";
import type { Random } from "../random/random.ts";
import { type Distribution, fromTails } from "./distribution.ts";
import defer * as special from "./special_functions.ts";

/** The law of the number of successes in independent trials. */
export interface Binomial extends Distribution {
  /** P(X = count). */
  mass(count: number): number;
  /** One draw, made by running every trial. */
  draw(rng: Random): number;
}

/**
 * The binomial law of `trials` trials that each succeed with the given probability.
 *
 * @example
 * ```ts
 * import { binomial } from "@assay/assay";
 *
 * console.log(binomial(100, 0.2).survival(49)); // 2.139e-11, for 50 heads or more
 * ```
 */
export function binomial(trials: number, probability: number): Binomial {
  requireInteger("build a binomial law", "trials", trials, 0);
  requireProbability("build a binomial law", "probability", probability);

  // More than k trials succeed when the (k + 1)th smallest of their uniforms is below p.
  function tail(x: number, upper: boolean): number {
    const count = Math.floor(x);
    return special.incompleteBeta(probability, count + 1, trials - count, !upper);
  }

  function mass(count: number): number {
    if (!Number.isInteger(count) || count < 0 || count > trials) {
      return Number.isNaN(count) ? NaN : 0;
    }
    if (count === 0) return trials === 0 ? 1 : Math.exp(trials * Math.log1p(-probability));
    if (count === trials) return probability ** trials;
    if (probability === 0 || probability === 1) return 0;
    return special.incompleteBetaSlope(probability, count + 1, trials - count + 1) / (trials + 1);
  }

  function draw(rng: Random): number {
    let successes = 0;
    for (let trial = 0; trial < trials; trial++) successes += Number(rng.bernoulli(probability));
    return successes;
  }

  return { ...fromTails(tail, [0, trials]), mass, draw };
}
