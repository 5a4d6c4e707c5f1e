import { refuse, requireBetween, requireProbability } from "../arguments.ts";
import type { Random } from "../random/random.ts";
import { type ContinuousLaw, fromTails, MOST_SHAPE } from "./distribution.ts";
import {
  betaTail,
  deviance,
  gammaTail,
  logBetaKernel,
  logGammaKernel,
  TINY,
} from "./special_functions.ts";
import { LOG_ROOT_TWO_PI, normalQuantile, normalTail } from "./standard_normal.ts";

/** Below this shape the far tail, which is 1 less the near one, would have under nine digits. */
const LEAST_SHAPE = 1e-4;
/** Places and scales within these limits leave room for their sums and ratios. */
const LEAST_SCALE = 1e-300, MOST_SCALE = 1e300;

/**
 * The normal law with the given mean and standard deviation.
 *
 * @example
 * ```ts
 * import { normal } from "@assay/assay";
 *
 * console.log(normal().cdf(-9)); // 1.1286e-19
 * ```
 */
export function normal(mean = 0, sd = 1): ContinuousLaw {
  requireBetween("build a normal law", "mean", mean, -MOST_SCALE, MOST_SCALE);
  requireBetween("build a normal law", "sd", sd, LEAST_SCALE, MOST_SCALE);
  const logPeak = -Math.log(sd) - LOG_ROOT_TWO_PI;
  return {
    cdf: (x) => normalTail((mean - x) / sd),
    survival: (x) => normalTail((x - mean) / sd),
    quantile: (level) => mean + sd * normalQuantile(checked(level)),
    density: (x) => Math.exp(logPeak - ((x - mean) / sd) ** 2 / 2),
    draw: (rng) => rng.normal(mean, sd),
  };
}

/** The uniform law from `low` to `high`. */
export function uniform(low = 0, high = 1): ContinuousLaw {
  const action = "build a uniform law", width = high - low;
  requireBetween(action, "low", low, -MOST_SCALE, MOST_SCALE);
  requireBetween(action, "high", high, -MOST_SCALE, MOST_SCALE);
  if (!(width > 0)) refuse(action, "high", `above "low", which is ${low}`, high);
  const share = (length: number): number => Math.min(1, Math.max(0, length / width));
  return {
    cdf: (x) => share(x - low),
    survival: (x) => share(high - x),
    quantile: (level) => checked(level) <= 0.5 ? low + level * width : high - (1 - level) * width,
    density: (x) => x >= low && x <= high ? 1 / width : outside(x),
    draw: (rng) => rng.uniform(low, high),
  };
}

/** The exponential law with the given rate, whose mean is 1 / rate. */
export function exponential(rate = 1): ContinuousLaw {
  requireBetween("build an exponential law", "rate", rate, LEAST_SCALE, MOST_SCALE);
  const quantile = (level: number): number => -Math.log1p(-checked(level)) / rate;
  return {
    cdf: (x) => -Math.expm1(-rate * Math.max(0, x)),
    survival: (x) => Math.exp(-rate * Math.max(0, x)),
    quantile,
    density: (x) => x < 0 ? 0 : Math.exp(Math.log(rate) - rate * x),
    draw: (rng) => quantile(rng.uniform()),
  };
}

/** The gamma law, whose mean is shape * scale. The shape runs from 1e-4 to 1e15. */
export function gamma(shape: number, scale = 1): ContinuousLaw {
  requireBetween("build a gamma law", "shape", shape, LEAST_SHAPE, MOST_SHAPE);
  requireBetween("build a gamma law", "scale", scale, LEAST_SCALE, MOST_SCALE / Math.max(1, shape));
  // Near 0, x / scale may underflow while its power does not.
  const logPower = (x: number): number => shape * (Math.log(x) - Math.log(scale) - Math.log(TINY));
  function tail(x: number, upper: boolean): number {
    if (x / scale >= TINY) return gammaTail(x / scale, shape, upper);
    const lower = gammaTail(TINY, shape, false) * Math.exp(logPower(x));
    return upper ? 1 - lower : lower;
  }
  function density(x: number): number {
    if (!(x > 0)) return x === 0 ? densityAtEnd(shape, 1 / scale) : outside(x);
    const logKernel = x / scale >= TINY
      ? logGammaKernel(x / scale, shape)
      : logGammaKernel(TINY, shape) + logPower(x);
    return Math.exp(logKernel - Math.log(x));
  }
  const centre = shape * scale, spread = Math.sqrt(shape) * scale;
  return {
    ...fromTails(tail, { least: 0, most: Infinity, centre, spread }),
    density,
    draw: (rng) =>
      gammaBody(rng, shape) *
      (shape < 1 ? Math.exp(Math.log(scale) + logShrinkage(rng, shape)) : scale),
  };
}

/** The chi-square law with the given degrees of freedom, from 2e-4 to 1e15. */
export function chiSquare(degrees: number): ContinuousLaw {
  requireBetween("build a chi-square law", "degrees", degrees, 2 * LEAST_SHAPE, MOST_SHAPE);
  return gamma(degrees / 2, 2);
}

/** The beta law with shapes `a` and `b`, each from 1e-4 to 1e15. */
export function beta(a: number, b: number): ContinuousLaw {
  requireBetween("build a beta law", "a", a, LEAST_SHAPE, MOST_SHAPE);
  requireBetween("build a beta law", "b", b, LEAST_SHAPE, MOST_SHAPE);
  function density(x: number): number {
    if (x === 0 || x === 1) return x === 0 ? densityAtEnd(a, b) : densityAtEnd(b, a);
    if (!(x > 0 && x < 1)) return outside(x);
    return Math.exp(logBetaKernel(x, 1 - x, a, b) - Math.log(x * (1 - x)));
  }
  function draw(rng: Random): number {
    const odds = gammaBody(rng, a) / gammaBody(rng, b) *
      Math.exp(logShrinkage(rng, a) - logShrinkage(rng, b));
    return odds < 1 ? odds / (1 + odds) : 1 - 1 / (1 + odds);
  }
  const centre = a / (a + b), spread = Math.sqrt(a * b / (a + b + 1)) / (a + b);
  const tail = (x: number, upper: boolean): number => betaTail(x, 1 - x, a, b, upper);
  return { ...fromTails(tail, { least: 0, most: 1, centre, spread }), density, draw };
}

/** Student's t law with the given degrees of freedom, from 2e-4 to 1e15. */
export function studentT(degrees: number): ContinuousLaw {
  requireBetween("build a t law", "degrees", degrees, 2 * LEAST_SHAPE, MOST_SHAPE);
  // Past this distance the tail is a pure power, and the square would soon overflow.
  const far = 1e100, half = degrees / 2;
  function fartherOut(distance: number): number {
    if (distance > far) return fartherOut(far) * (far / distance) ** degrees;
    const square = distance * distance, total = degrees + square;
    return betaTail(square / total, degrees / total, 0.5, half, true);
  }
  function tail(x: number, upper: boolean): number {
    const beyond = fartherOut(Math.abs(x)) / 2;
    return x > 0 === upper ? beyond : 1 - beyond;
  }
  function density(x: number): number {
    if (Math.abs(x) > far) return density(far) * (far / Math.abs(x)) ** (degrees + 1);
    // The density is flat to the last digit this near 0, where the kernel is 0/0.
    const square = Math.max(x * x, 1e-22), total = degrees + square;
    return Math.exp(
      logBetaKernel(square / total, degrees / total, 0.5, half) - Math.log(square) / 2,
    );
  }
  return {
    ...fromTails(tail, { least: -Infinity, most: Infinity, centre: 0, spread: 1 }),
    density,
    draw: (rng) =>
      rng.normal() * Math.sqrt(half / gammaBody(rng, half)) *
      Math.exp(-logShrinkage(rng, half) / 2),
  };
}

function checked(level: number): number {
  requireProbability("take a quantile", "level", level);
  return level;
}

const outside = (x: number): number => Number.isNaN(x) ? NaN : 0;

/** The limit of a density that goes as distance^(shape - 1). */
const densityAtEnd = (shape: number, ifFlat: number): number =>
  shape === 1 ? ifFlat : shape < 1 ? Infinity : 0;

/**
 * A gamma draw by the method of Marsaglia and Tsang (2000), which accepts a cubed normal. A shape
 * under 1 is raised by 1, and `logShrinkage` then gives the factor that brings the draw back.
 */
function gammaBody(rng: Random, shape: number): number {
  const mode = (shape < 1 ? shape + 1 : shape) - 1 / 3, step = 1 / Math.sqrt(9 * mode);
  for (;;) {
    const z = rng.normal(), root = 1 + step * z;
    if (root <= 0) continue;
    const x = mode * root * root * root, height = rng.uniform(), square = z * z;
    if (height < 1 - 0.0331 * square * square) return x;
    if (Math.log(height) < square / 2 - deviance(mode, x)) return x;
  }
}

const logShrinkage = (rng: Random, shape: number): number =>
  shape < 1 ? Math.log(1 - rng.uniform()) / shape : 0;
