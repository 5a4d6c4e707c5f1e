import {
  refuse,
  requireBetween,
  requireNonNegative,
  requirePositive,
  requireProbability,
} from "../arguments.ts";
import { deviance } from "../distributions/special_functions.ts";

/** Markov's bound on P(X >= threshold), for a non-negative X with the given mean. */
export function markovBound({ mean, threshold }: { mean: number; threshold: number }): number {
  requireNonNegative("apply Markov's inequality", "mean", mean);
  requirePositive("apply Markov's inequality", "threshold", threshold);
  return mean / threshold;
}

/** Chebyshev's bound on P(|X - E X| >= deviation), for an X with the given variance. */
export function chebyshevBound(
  { variance, deviation }: { variance: number; deviation: number },
): number {
  requireNonNegative("apply Chebyshev's inequality", "variance", variance);
  requirePositive("apply Chebyshev's inequality", "deviation", deviation);
  return variance / deviation / deviation;
}

/**
 * Hoeffding's bound on the chance that the mean of `size` independent draws from [0, 1] is at
 * least `deviation` from its expectation, in either direction.
 *
 * @example
 * ```ts
 * import { hoeffdingBound } from "@assay/assay";
 *
 * console.log(hoeffdingBound({ size: 100, deviation: 0.3 })); // 3.046e-8
 * ```
 */
export function hoeffdingBound({ size, deviation }: { size: number; deviation: number }): number {
  requirePositive("apply Hoeffding's inequality", "size", size);
  requireNonNegative("apply Hoeffding's inequality", "deviation", deviation);
  return 2 * Math.exp(size * deviation * deviation * -2);
}

/** The least size at which Hoeffding's bound on a deviation is at most `failureRate`. */
export function hoeffdingSize(
  { deviation, failureRate }: { deviation: number; failureRate: number },
): number {
  const action = "invert Hoeffding's inequality";
  requireBetween(action, "deviation", deviation, 1e-150, Number.MAX_VALUE);
  requirePositive(action, "failureRate", failureRate);
  requireProbability(action, "failureRate", failureRate);
  const exact = (Math.LN2 - Math.log(failureRate)) / (2 * deviation * deviation);
  // Next to a whole number, only the bound itself can tell which side the rounding fell on.
  const size = Math.max(1, Math.round(exact));
  return hoeffdingBound({ size, deviation }) <= failureRate ? size : size + 1;
}

/**
 * Chernoff's bound on the chance that the mean of `size` independent draws from [0, 1], with the
 * given expectation, is at least `threshold`: exp(-size * KL(threshold, mean)).
 */
export function chernoffBound(options: { size: number; mean: number; threshold: number }): number {
  const { size, mean, threshold } = options, action = "apply Chernoff's bound";
  requirePositive(action, "size", size);
  requireProbability(action, "mean", mean);
  if (!(threshold >= mean && threshold <= 1)) {
    refuse(action, "threshold", `from ${mean} to 1`, threshold);
  }
  const excess = threshold - mean;
  const divergence = deviance(threshold, mean, excess) + deviance(1 - threshold, 1 - mean, -excess);
  return Math.exp(-size * divergence);
}
