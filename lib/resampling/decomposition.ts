import { type Estimate, sum } from "../statistics/summaries.ts";

/** The expected squared error and its two parts that depend on the learner. */
export interface Decomposition {
  /** The squared gap between the average prediction and the truth. Unbiased, so it can be below 0. */
  readonly squaredBias: Estimate;
  /** How much the prediction varies from one training set to the next. */
  readonly variance: Estimate;
  /** The noise variance, plus the squared bias, plus the variance. */
  readonly error: Estimate;
}

/**
 * The decomposition at each point and on average. Standard errors come from the jackknife, and are
 * too small when a rare training set gives a wild fit that the experiment did not meet.
 */
export interface BiasVariance {
  /** One decomposition for each point asked for. */
  readonly points: readonly Decomposition[];
  /** Their weighted average. */
  readonly average: Decomposition;
}

/** Totals, at each point, over a batch of fits. */
export interface Batch {
  readonly fits: number;
  /** Of the prediction less a reference near it, which keeps the squares from cancelling. */
  readonly sums: Float64Array;
  readonly squares: Float64Array;
}

/** Shares out the fits among enough batches to know a standard error to about a sixth. */
export function batchSizes(repeats: number): number[] {
  const batches = Math.min(repeats, 20);
  return Array.from({ length: batches }, (_, batch) => Math.floor((repeats + batch) / batches));
}

/** Turns batch totals into estimates. `offsets` is the reference less the truth, at each point. */
export function decompose(
  batches: readonly Batch[],
  offsets: Float64Array,
  { weights, noiseVariance }: { weights?: ArrayLike<number>; noiseVariance: number },
): BiasVariance {
  // Entry b leaves out batch b, for the jackknife. The last entry leaves out nothing.
  const last = batches.length, fits = sum(batches.map((batch) => batch.fits));
  const [biases, variances, meanBiases, meanVariances] = [0, 1, 2, 3].map(() =>
    new Float64Array(last + 1)
  );
  const totalWeight = weights ? sum(weights) : offsets.length;
  const points = Array.from(offsets, (offset, point) => {
    const share = (weights ? weights[point] : 1) / totalWeight;
    let allSums = 0, allSquares = 0;
    for (const { sums, squares } of batches) allSums += sums[point], allSquares += squares[point];
    for (let b = 0; b <= last; b++) {
      const count = b < last ? fits - batches[b].fits : fits;
      const centre = (b < last ? allSums - batches[b].sums[point] : allSums) / count;
      const squares = b < last ? allSquares - batches[b].squares[point] : allSquares;
      variances[b] = (squares - count * centre * centre) / (count - 1);
      // The square of an average overshoots the square of its mean by the average's variance.
      biases[b] = (offset + centre) * (offset + centre) - variances[b] / count;
      meanBiases[b] += share * biases[b];
      meanVariances[b] += share * variances[b];
    }
    return summarise(biases, variances, noiseVariance);
  });
  return { points, average: summarise(meanBiases, meanVariances, noiseVariance) };
}

function summarise(biases: Float64Array, variances: Float64Array, noise: number): Decomposition {
  const last = biases.length - 1;
  let biasSpread = 0, varianceSpread = 0, errorSpread = 0;
  for (let b = 0; b < last; b++) {
    const bias = biases[b] - biases[last], variance = variances[b] - variances[last];
    biasSpread += bias * bias;
    varianceSpread += variance * variance;
    errorSpread += (bias + variance) * (bias + variance);
  }
  const jackknife = (estimate: number, spread: number): Estimate => ({
    estimate,
    standardError: Math.sqrt(spread * (last - 1) / last),
  });
  return {
    squaredBias: jackknife(biases[last], biasSpread),
    variance: jackknife(variances[last], varianceSpread),
    error: jackknife(noise + biases[last] + variances[last], errorSpread),
  };
}
