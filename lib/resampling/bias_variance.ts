import { refuse, requireAllFinite, requireInteger, requireNonNegative } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import type { Learner } from "../learners/learner.ts";
import { predictEveryRow } from "../learners/plain_refitter.ts";
import type { Random } from "../random/random.ts";
import { sum } from "../statistics/summaries.ts";
import { batchSizes, type BiasVariance, decompose } from "./decomposition.ts";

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
