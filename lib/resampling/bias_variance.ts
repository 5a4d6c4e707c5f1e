import { refuse, requireAllFinite, requireInteger, requireNonNegative } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import type { Learner } from "../learners/learner.ts";
import { predictEveryRow } from "../learners/refitter.ts";
import type { Random } from "../random/random.ts";
import { type Estimate, sum } from "../statistics/summaries.ts";

/** A regression problem whose truth is known, and how long to study it. */
export interface BiasVarianceOptions {
  /** Draws one training set. */
  readonly draw: (rng: Random) => Dataset;
  /** The points to study, each with the noiseless value of the target there. */
  readonly truth: Dataset;
  /** The variance of a target about that value. */
  readonly noiseVariance: number;
  /** Each point's weight in the average, such as a quadrature rule's. Equal by default. */
  readonly weights?: ArrayLike<number>;
  /** How many training sets to draw. */
  readonly repeats: number;
  /** The source of the training sets. */
  readonly rng: Random;
}

/**
 * Splits a learner's expected squared error into noise, squared bias and variance, by fitting it to
 * many training sets. Each estimate is unbiased, and memory does not grow with `repeats`.
 *
 * @example
 * ```ts
 * import { biasVariance, dataset, nearestNeighbours, Random } from "@assay/assay";
 *
 * const { average } = biasVariance(nearestNeighbours(2), {
 *   draw: (rng) => dataset([0, 1], [rng.normal(0), rng.normal(1)]),
 *   truth: dataset([0, 1], [0, 1]),
 *   noiseVariance: 1,
 *   repeats: 1000,
 *   rng: new Random(1),
 * });
 * console.log(average.squaredBias, average.variance); // near 1/4 and 1/2
 * ```
 */
export function biasVariance(learner: Learner, options: BiasVarianceOptions): BiasVariance {
  requireExperiment(options);
  const { draw, truth, repeats, rng } = options, points = truth.y.length;
  let reference: Float64Array | undefined;
  const batches = batchSizes(repeats).map((fits) => {
    const sums = new Float64Array(points), squares = new Float64Array(points);
    for (let fit = 0; fit < fits; fit++) {
      const predictions = predictEveryRow(learner.fit(draw(rng)), truth.x);
      requireAllFinite("decompose the error", "predictions", predictions);
      reference ??= predictions.slice();
      for (let point = 0; point < points; point++) {
        const deviation = predictions[point] - reference[point];
        sums[point] += deviation;
        squares[point] += deviation * deviation;
      }
    }
    return { fits, sums, squares };
  });
  return decompose(batches, reference!.map((value, point) => value - truth.y[point]), options);
}

/** Refuses an experiment that cannot give a decomposition with standard errors. */
export function requireExperiment(options: BiasVarianceOptions): void {
  const { truth, noiseVariance, weights, repeats } = options, action = "decompose the error";
  requireDataset(action, truth);
  requireNonNegative(action, "noiseVariance", noiseVariance);
  requireInteger(action, "repeats", repeats, 3);
  if (!weights) return;
  if (weights.length !== truth.y.length) {
    refuse(action, "weights.length", `${truth.y.length}, one a point`, weights.length);
  }
  for (let i = 0; i < weights.length; i++) requireNonNegative(action, `weights[${i}]`, weights[i]);
  if (sum(weights) === 0) refuse(action, "weights", "above 0 in total", 0);
}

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
