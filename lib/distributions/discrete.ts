import { requireBetween, requireInteger, requireProbability } from "../arguments.ts";
import type { Random } from "../random/random.ts";
import { type DiscreteLaw, fromTails, MOST_SHAPE } from "./distribution.ts";
import { betaTail, gammaTail, logBetaKernel, logGammaKernel } from "./special_functions.ts";

/** The law of the number of successes in independent trials. */
export interface Binomial extends DiscreteLaw {}

type Sampler = (rng: Random) => number;
type Mass = (count: number) => number;

/** Up to here binomial coefficients are exact as doubles, and so are a fair coin's chances. */
const MOST_SUMMED = 50;
/** Up to here a draw runs every trial, and equals a count of `rng.bernoulli` on the same stream. */
const MOST_RUN = 128;
/** From this mean on, Hörmann's hat covers the masses. */
const LEAST_REJECTED = 10;

/**
 * The binomial law of up to 1e15 trials that each succeed with the given probability.
 *
 * @example
 * ```ts
 * import { binomial } from "@assay/assay";
 *
 * console.log(binomial(100, 0.2).survival(49)); // 2.139e-11, for 50 heads or more
 * ```
 */
export function binomial(trials: number, probability: number): Binomial {
  requireInteger("build a binomial law", "trials", trials, 0, MOST_SHAPE);
  requireProbability("build a binomial law", "probability", probability);
  const p = probability, q = 1 - p, mean = trials * p, spread = Math.sqrt(mean * q);
  const least = p === 1 ? trials : 0, most = p === 0 ? 0 : trials;

  function mass(count: number): number {
    if (!Number.isInteger(count) || count < least || count > most) return noMass(count);
    const rest = trials - count;
    if (trials <= MOST_SUMMED) {
      let ways = 1;
      for (let i = 0; i < Math.min(count, rest); i++) ways = ways * (trials - i) / (i + 1);
      return ways * p ** count * q ** rest;
    }
    if (count === 0 || rest === 0) return rest ? Math.exp(trials * Math.log1p(-p)) : p ** trials;
    return Math.exp(logBetaKernel(p, q, count, rest)) * trials / (count * rest);
  }

  function tail(x: number, upper: boolean): number {
    const count = Math.floor(x);
    // More than k trials succeed when the (k + 1)th smallest of their uniforms is below p.
    if (trials > MOST_SUMMED) return betaTail(p, q, count + 1, trials - count, !upper);
    const isAbove = count + 0.5 > mean;
    let near = 0;
    if (isAbove) { for (let k = trials; k > count; k--) near += mass(k); }
    else for (let k = 0; k <= count; k++) near += mass(k);
    return isAbove === upper ? near : 1 - near;
  }

  function runEveryTrial(rng: Random): number {
    let successes = 0;
    for (let trial = 0; trial < trials; trial++) successes += Number(rng.bernoulli(p));
    return successes;
  }

  function chooseSampler(): Sampler {
    if (trials <= MOST_RUN) return runEveryTrial;
    if (p > 0.5) {
      const failures = binomial(trials, q).draw;
      return (rng) => trials - failures(rng);
    }
    if (mean < LEAST_REJECTED) return byInversion(mass(0), (k) => (trials - k + 1) * p / (k * q));
    const slope = 1.15 + 2.53 * spread;
    return byRejection(mass, {
      centre: mean + 0.5,
      slope,
      flare: -0.0873 + 0.0248 * slope + 0.01 * p,
      area: (2.83 + 5.1 / slope) * spread * mass(Math.floor(mean + p)),
      surelyUnder: 0.92 - 4.2 / slope,
    });
  }

  let sampler: Sampler | undefined;
  const { cdf, survival, quantile } = fromTails(tail, {
    least,
    most,
    centre: mean,
    spread,
    isDiscrete: true,
  });
  return { cdf, survival, quantile, mass, draw: (rng) => (sampler ??= chooseSampler())(rng) };
}

/** The Poisson law with the given mean, from 0 to 1e15. */
export function poisson(mean: number): DiscreteLaw {
  requireBetween("build a Poisson law", "mean", mean, 0, MOST_SHAPE);
  const spread = Math.sqrt(mean), most = mean === 0 ? 0 : Infinity, slope = 0.931 + 2.53 * spread;
  function mass(count: number): number {
    if (!Number.isInteger(count) || count < 0 || count > most) return noMass(count);
    return count === 0 ? Math.exp(-mean) : Math.exp(logGammaKernel(mean, count)) / count;
  }
  // More than k events have come when the wait for the (k + 1)th is below the mean.
  const tail = (x: number, upper: boolean): number => gammaTail(mean, Math.floor(x) + 1, !upper);
  const draw = mean < LEAST_REJECTED ? byInversion(mass(0), (k) => mean / k) : byRejection(mass, {
    centre: mean + 0.43,
    slope,
    flare: -0.059 + 0.02483 * slope,
    area: 1.1239 + 1.1328 / (slope - 3.4),
    surelyUnder: 0.9277 - 3.6224 / (slope - 2),
  });
  const { cdf, survival, quantile } = fromTails(tail, {
    least: 0,
    most,
    centre: mean,
    spread,
    isDiscrete: true,
  });
  return { cdf, survival, quantile, mass, draw };
}

const noMass = (count: number): number => Number.isNaN(count) ? NaN : 0;

/** Walks up the masses until they cover a uniform draw. `ratio(k)` is mass(k) / mass(k - 1). */
function byInversion(massAtZero: number, ratio: Mass): Sampler {
  return (rng) => {
    for (;;) {
      let left = rng.uniform();
      // Rounding can leave the masses just short of 1. Then they run out, and we draw again.
      for (let count = 0, mass = massAtZero; mass > 0; mass *= ratio(++count)) {
        if ((left -= mass) < 0) return count;
      }
    }
  };
}

/** The constants of a hat over the masses, which Hörmann (1993) fitted for each law. */
type Hat = Readonly<Record<"centre" | "slope" | "flare" | "area" | "surelyUnder", number>>;

/** Transformed rejection: bends a uniform draw into nearly the law, and rejects the excess. */
function byRejection(mass: Mass, { centre, slope, flare, area, surelyUnder }: Hat): Sampler {
  // One try in five needs a mass, which costs as much as five draws. Those of a narrow law recur.
  let known: Map<number, number> | undefined;
  function remembered(count: number): number {
    let found = (known ??= new Map()).get(count);
    if (found === undefined) {
      found = mass(count);
      if (slope < 1000 && Math.abs(count - centre) < 2 * slope) known.set(count, found);
    }
    return found;
  }
  return (rng) => {
    for (;;) {
      const offset = rng.uniform() - 0.5, height = rng.uniform(), margin = 0.5 - Math.abs(offset);
      const count = Math.floor(centre + (2 * flare / margin + slope) * offset);
      if (margin >= 0.07 && height <= surelyUnder) return count;
      if (height * area < remembered(count) * (flare / (margin * margin) + slope)) return count;
    }
  };
}
