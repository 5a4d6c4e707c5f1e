// Exact moments of a line's loss on the noisy parabola, and summaries of simulated risks.
import {
  type Estimate,
  estimateVariance,
  gaussLegendre,
  type LinearFit,
  quantiles,
  type Random,
} from "@assay/assay";

// Nine nodes integrate the eighth power of a quadratic exactly.
const { nodes, weights } = gaussLegendre(9, [0, 1]);

/** The mean, the variance and the fourth central moment of a line's squared error on one example. */
export function lossMoments(
  { slopes, intercept }: Pick<LinearFit, "slopes" | "intercept">,
  noiseSd: number,
): { mean: number; variance: number; fourth: number } {
  const v = noiseSd * noiseSd;
  let m1 = 0, m2 = 0, m3 = 0, m4 = 0;
  for (let i = 0; i < nodes.length; i++) {
    const gap = (nodes[i] - slopes[0]) * nodes[i] - intercept, d = gap * gap;
    // The even moments of a normal variable with mean `gap` and variance v.
    m1 += weights[i] * (d + v);
    m2 += weights[i] * ((d + 6 * v) * d + 3 * v * v);
    m3 += weights[i] * (((d + 15 * v) * d + 45 * v * v) * d + 15 * v * v * v);
    m4 += weights[i] *
      ((((d + 28 * v) * d + 210 * v * v) * d + 420 * v * v * v) * d + 105 * v * v * v * v);
  }
  return {
    mean: m1,
    variance: m2 - m1 * m1,
    fourth: m4 - m1 * (4 * m3 - m1 * (6 * m2 - 3 * m1 * m1)),
  };
}

/** The median, with a standard error from the order statistics on either side of it. */
export function estimateMedian(draws: ArrayLike<number>): Estimate {
  const reach = 1 / Math.sqrt(draws.length);
  const [low, estimate, high] = quantiles(draws, [0.5 - reach, 0.5, 0.5 + reach]);
  return { estimate, standardError: (high - low) / 4 };
}

/** The standard deviation, with a standard error by the delta method. */
export function estimateSd(draws: ArrayLike<number>): Estimate {
  const { estimate, standardError } = estimateVariance(draws), sd = Math.sqrt(estimate);
  return { estimate: sd, standardError: standardError / (2 * sd) };
}

/**
 * The least-squares line through n fresh examples. It keeps only their sums, which makes it cheap
 * enough for the many fits that a heavy-tailed variance needs.
 */
export function drawFittedLine(
  rng: Random,
  n: number,
  noiseSd: number,
): Pick<LinearFit, "slopes" | "intercept"> {
  let sumX = 0, sumY = 0, sumXX = 0, sumXY = 0;
  for (let i = 0; i < n; i++) {
    const x = rng.uniform(), y = rng.normal(x * x, noiseSd);
    sumX += x, sumY += y, sumXX += x * x, sumXY += x * y;
  }
  const slope = (n * sumXY - sumX * sumY) / (n * sumXX - sumX * sumX);
  return { slopes: Float64Array.of(slope), intercept: (sumY - slope * sumX) / n };
}
