import { refuse, requireNonNegative, requirePositive, requireProbability } from "../arguments.ts";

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
  return variance / (deviation * deviation);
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
  return 2 * Math.exp(-2 * size * deviation * deviation);
}

/** The least size at which Hoeffding's bound on a deviation is at most `failureRate`. */
export function hoeffdingSize(
  { deviation, failureRate }: { deviation: number; failureRate: number },
): number {
  requirePositive("invert Hoeffding's inequality", "deviation", deviation);
  requirePositive("invert Hoeffding's inequality", "failureRate", failureRate);
  requireProbability("invert Hoeffding's inequality", "failureRate", failureRate);
  return Math.ceil(Math.log(2 / failureRate) / (2 * deviation * deviation));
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
  const term = (share: number, chance: number): number => share && share * Math.log(share / chance);
  return Math.exp(-size * (term(threshold, mean) + term(1 - threshold, 1 - mean)));
}
