import type { Look } from "./look_repeatedly.ts";

/** A distribution-free interval for the quantile at `level`, between two order statistics. */
export function quantileInterval(
  sample: Float64Array,
  { level, alpha }: { level: number; alpha: number },
): Look {
  const size = sample.sort().length, rank = size * level;
  // The count of draws below the quantile is binomial, and Bernstein's inequality bounds its spread.
  const surprise = Math.log(2 / alpha);
  const spread = surprise / 3 +
    Math.sqrt(surprise * surprise / 9 + 2 * surprise * rank * (1 - level));
  const lower = sample[Math.floor(rank - spread) - 1] ?? -Infinity;
  const upper = sample[Math.ceil(rank + spread) - 1] ?? Infinity;
  const estimate = sample[Math.ceil(rank) - 1];
  const standardError = (upper - lower) / (2 * spread) * Math.sqrt(rank * (1 - level));
  const reason = Number.isFinite(upper - lower)
    ? undefined
    : `${size} draws are too few to bracket this quantile: it needs at least ${
      Math.ceil(3 * surprise / Math.min(level, 1 - level))
    }`;
  return { estimate, standardError, interval: [lower, upper], reason };
}
