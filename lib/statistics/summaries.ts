import { refuse, requireProbability } from "../arguments.ts";

/** A Monte Carlo figure with its uncertainty. Values and tables show both. */
export interface Estimate {
  /** The figure itself. */
  readonly estimate: number;
  /** Its standard deviation over repeats of the whole experiment. */
  readonly standardError: number;
}

/** The total of the values. */
export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** The average of the values. */
export function mean(values: ArrayLike<number>): number {
  if (values.length < 1) refuse("take a mean", "values.length", "at least 1", values.length);
  return sum(values) / values.length;
}

/** The unbiased sample variance, which divides by n - 1. */
export function variance(values: ArrayLike<number>): number {
  if (values.length < 2) refuse("take a variance", "values.length", "at least 2", values.length);
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) * (values[i] - centre);
  return squares / (values.length - 1);
}

/** The third central moment over the cubed standard deviation, or 0 for constant values. */
export function skewness(values: ArrayLike<number>): number {
  const centre = mean(values);
  let squares = 0, cubes = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - centre;
    squares += deviation * deviation;
    cubes += deviation * deviation * deviation;
  }
  return squares === 0 ? 0 : cubes / squares / Math.sqrt(squares / values.length);
}

/** The sample quantiles at the given levels, interpolated as NumPy and R do by default. */
export function quantiles(values: ArrayLike<number>, levels: readonly number[]): number[] {
  if (values.length < 1) refuse("take quantiles", "values.length", "at least 1", values.length);
  const sorted = Float64Array.from(values).sort();
  if (Number.isNaN(sorted.at(-1))) refuse("take quantiles", "values", "free of NaN", NaN);
  return levels.map((level) => {
    requireProbability("take a quantile", "level", level);
    const position = level * (sorted.length - 1);
    const below = sorted[Math.floor(position)], above = sorted[Math.ceil(position)];
    return below === above ? below : below + (position % 1) * (above - below);
  });
}

/** The mean of independent draws, with its standard error. */
export function estimateMean(draws: ArrayLike<number>): Estimate {
  return { estimate: mean(draws), standardError: Math.sqrt(variance(draws) / draws.length) };
}

/** Each squared deviation from the mean, scaled so that they average to the sample variance. */
export function squaredDeviations(draws: ArrayLike<number>): Float64Array {
  const centre = mean(draws), scale = draws.length / (draws.length - 1);
  const squares = new Float64Array(draws.length);
  for (let i = 0; i < draws.length; i++) {
    squares[i] = scale * (draws[i] - centre) * (draws[i] - centre);
  }
  return squares;
}

/** The variance of independent draws, with its large-sample standard error. */
export function estimateVariance(draws: ArrayLike<number>): Estimate {
  return estimateMean(squaredDeviations(draws));
}
