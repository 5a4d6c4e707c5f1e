import { studentT } from "../../lib/distributions/continuous.ts";
import { estimateMean, mean, skewness } from "../../lib/statistics/summaries.ts";
import type { Look } from "./look_repeatedly.ts";
import { tooFewDraws } from "./target.ts";

/** The skewness of the sample mean beyond which the normal approximation is not trusted. */
const MOST_SKEW = 0.1;
/** Below this, a sample says too little about its own skewness. */
const FEWEST_DRAWS = 50;

/**
 * The t interval for a mean, stretched on its skewed side by the first Edgeworth term, and
 * withheld while the sample is too skewed. Heavy tails therefore give no verdict, not a wrong one.
 */
export function guardedT(sample: Float64Array, alpha: number): Look {
  const size = sample.length;
  if (size < FEWEST_DRAWS) {
    return {
      estimate: mean(sample),
      reason:
        `${size} draws are too few to judge their own tails: it needs at least ${FEWEST_DRAWS}`,
    };
  }
  const { estimate, standardError } = estimateMean(sample);
  if (sample.every((value) => value === sample[0])) {
    const reason =
      `all ${size} draws are equal, which says nothing of rarer values: declare a range, or use claim.equals`;
    return { estimate, reason, isFinal: true };
  }
  const skew = skewness(sample) / Math.sqrt(size);
  if (!(Math.abs(skew) <= MOST_SKEW)) {
    const reason = `the draws are too skewed for a t interval. ${
      tooFewDraws(size, size * (skew / MOST_SKEW) ** 2)
    }, or a declared range`;
    return { estimate, standardError, reason };
  }
  const critical = -studentT(size - 1).quantile(alpha / 2);
  const stretch = skew * (2 * critical * critical + 1) / 3;
  const lower = estimate - (critical - Math.min(stretch, 0)) * standardError;
  const upper = estimate + (critical + Math.max(stretch, 0)) * standardError;
  return { estimate, standardError, interval: [lower, upper] };
}
