import type { Dataset } from "../datasets/dataset.ts";
import type { Matrix } from "../linalg/matrix.ts";

/** What a learner makes of a data set. */
export interface Model {
  /** One prediction a row. A classifier gives a score whose sign is the class. */
  predict(x: Matrix): Float64Array;
}

/** A learning method. `fit` is all that an estimator needs. */
export interface Learner<Fitted extends Model = Model> {
  /** Learns from the data, without changing it. */
  fit(data: Dataset): Fitted;
  /**
   * Prepares for many fits to reweighted copies of `data`, where that is cheaper than `fit`. Those
   * of Assay's learners give way to a `fit` that replaces theirs, as in `{ ...learner, fit }`.
   */
  refitter?(data: Dataset): Refitter<Fitted>;
}

/** Fits again and again to one data set. Each answer equals a plain `fit`. The arrays are lent. */
export interface Refitter<Fitted extends Model = Model> {
  /** Fits with row i counted `counts[i]` times, and writes every row's prediction. */
  refit(counts: Float64Array, predictions: Float64Array): Fitted;
  /** Fits without the `heldOut` rows, and writes the prediction for `heldOut[k]` at place k. */
  predictHeldOut?(heldOut: Int32Array, predictions: Float64Array): void;
}

/** The price of one prediction. */
export type Loss = (prediction: number, target: number) => number;
