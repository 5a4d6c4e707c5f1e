import { refuse } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { dot, linearScores, norm } from "../../linalg/products.ts";
import { SolverError } from "../../solver_error.ts";
import type { Model } from "../learner.ts";

/** A classifier whose score is weights·x + intercept. */
export interface LinearClassifier extends Model {
  /** One weight a feature. */
  readonly weights: Float64Array;
  /** The score at the origin. */
  readonly intercept: number;
}

/** What every linear classifier lets you choose. */
export interface LinearClassifierOptions {
  /** Whether to fit an intercept, which no norm counts. True by default. */
  readonly intercept?: boolean;
}

/** The solvers keep square matrices with a row for each feature. */
const MOST_FEATURES = 1000;

/** Every fit has margins near 1, so a score this small is a tie that rounding has broken. */
const TIE = 1e-9;

/** The classifier with the given weights. A point on its boundary scores exactly zero. */
export function linearClassifier(weights: Float64Array, intercept: number): LinearClassifier {
  if (!Number.isFinite(norm(weights) + intercept)) giveUp("fit a linear classifier");
  function predict(x: Matrix): Float64Array {
    const scores = linearScores("predict", x, weights, intercept);
    for (let i = 0; i < scores.length; i++) if (Math.abs(scores[i]) < TIE) scores[i] = 0;
    return scores;
  }
  return { weights, intercept, predict };
}

/** Refuses a data set that is malformed, too wide, or labelled other than -1 and +1. */
export function requireLabelled(action: string, data: Dataset, widest = MOST_FEATURES): void {
  if (data.x.columns > widest) refuse(action, "x.columns", `at most ${widest}`, data.x.columns);
  requireDataset(action, data);
  for (let i = 0; i < data.y.length; i++) {
    if (Math.abs(data.y[i]) !== 1) refuse(action, `y[${i}]`, "-1 or +1", data.y[i]);
  }
}

/** Throws in place of an answer that could not be certified. */
export function giveUp(action: string): never {
  throw new SolverError(
    `Cannot ${action}: rounding error keeps the solver from certifying an answer. ` +
      "Centre and scale the features, and drop those that nearly repeat others.",
  );
}

/**
 * Removes the common offset of each column, which would otherwise swamp the margins. The origin is
 * the median of a few rows: unlike a mean it ignores outliers and keeps whole numbers whole.
 */
export function recentre({ rows, columns, data }: Matrix): {
  origin: Float64Array;
  x: Matrix;
  /** The classifier of the original rows that has these weights and this score at the origin. */
  classifier(weights: Float64Array, score: number): LinearClassifier;
} {
  const sample = new Float64Array(Math.min(rows, 15)), stride = Math.floor(rows / sample.length);
  const origin = new Float64Array(columns), x = zeros(rows, columns);
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < sample.length; k++) sample[k] = data[k * stride * columns + j];
    origin[j] = sample.sort()[sample.length >> 1];
  }
  for (let start = 0; start < data.length; start += columns) {
    for (let j = 0; j < columns; j++) x.data[start + j] = data[start + j] - origin[j];
  }
  return {
    origin,
    x,
    classifier: (weights, score) => linearClassifier(weights, score - dot(weights, origin)),
  };
}
