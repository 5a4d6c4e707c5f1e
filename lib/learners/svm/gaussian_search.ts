import { requireInteger, requirePositive } from "../../arguments.ts";
import { type Dataset, requireDataset, selectRows } from "../../datasets/dataset.ts";
import { hasOrderedRows } from "../../datasets/has_ordered_rows.ts";
import { column, type Matrix } from "../../linalg/matrix.ts";
import type { Random } from "../../random/random.ts";
import { range } from "../../statistics/sequences.ts";
import { sum, variance } from "../../statistics/summaries.ts";
import type { Learner } from "../learner.ts";
import { featureRanges, fitScaling, scaled } from "../scaled.ts";
import { gaussianKernel } from "./kernels.ts";
import { svm, type SvmOptions } from "./svm.ts";

/** What `gaussianSearch` takes, beside the options of each SVM. */
export interface GaussianSearchOptions extends SvmOptions {
  /** The candidates for gamma. */
  readonly gammas: readonly number[];
  /** Whether to add smaller ones if all are too narrow for the data. True by default. */
  readonly widen?: boolean;
  /** Shuffles rows that turn out to be in some order. */
  readonly rng: Random;
}

/** A search over the widths of a Gaussian SVM, ready for `selectByGrid`. */
export interface GaussianSearch {
  /** The examples, in an order that suits folds of consecutive rows. */
  readonly data: Dataset;
  /** The candidates, from the widest kernel to the narrowest. */
  readonly gammas: readonly number[];
  /** The SVM for a candidate, with any scaling inside it. */
  learner(gamma: number): Learner;
  /** The scaling that a fit to all of `data` applies, which may be none. */
  scale(x: Matrix): Matrix;
  /** What had to be changed and why, in plain sentences. */
  readonly precautions: string;
}

/**
 * Guards a search for gamma against three things that spoil it without any error: sorted rows,
 * features in large or unlike units, and a grid with no kernel wide enough. Data in random order
 * that fill the unit square are left as they are.
 *
 * @example
 * ```ts
 * import * as assay from "@assay/assay";
 *
 * const rng = new assay.Random(1), points = assay.standIn("artificial").draw(rng, 300);
 * const { data, gammas, learner } = assay.gaussianSearch(points, { gammas: [1, 10, 100], rng });
 * const splits = assay.kFold(300, { folds: 10 });
 * console.log(assay.selectByGrid(gammas, { data, learner, splits, loss: assay.zeroOneLoss }).best);
 * ```
 */
export function gaussianSearch(given: Dataset, options: GaussianSearchOptions): GaussianSearch {
  const { widen = true, rng } = options, { x } = given;
  requireDataset("search for gamma", given);
  requireInteger("search for gamma", "gammas.length", options.gammas.length, 1);
  for (const gamma of options.gammas) requirePositive("search for gamma", "gamma", gamma);
  const isOrdered = hasOrderedRows(given);
  const needsScaling = featureRanges(x)
    .some(([low, high]) => high > low && (high - low < 0.5 || high - low > 2));
  const scale = needsScaling ? fitScaling(x) : (points: Matrix) => points;

  // A grid should start with a kernel that is still large between two typical points.
  const inputs = scale(x), gammas = options.gammas.toSorted((a, b) => a - b);
  const squaredDistance = 2 * sum(range(0, x.columns - 1).map((j) => variance(column(inputs, j))));
  while (widen && gammas[0] * squaredDistance > 0.5) {
    gammas.unshift(Number((gammas[0] / 10).toPrecision(12)));
  }

  const precautions = [
    isOrdered && "Neighbouring rows are alike, as in a sorted file, so the rows are shuffled.",
    needsScaling && "The features differ from a unit scale, so each fit first maps them to " +
      "[-1, 1], by the ranges of its own training rows.",
    gammas.length > options.gammas.length && "Every kernel in the grid is narrow for points so " +
      `far apart, so the grid is extended down to γ = ${gammas[0]}.`,
  ].filter(Boolean).join(" ");
  return {
    data: isOrdered ? selectRows(given, rng.shuffle(range(0, x.rows - 1))) : given,
    gammas,
    learner(gamma) {
      const machine = svm(gaussianKernel(gamma), options);
      return needsScaling ? scaled(machine) : machine;
    },
    scale,
    precautions: precautions || "The rows keep their order, and the features their scale.",
  };
}
