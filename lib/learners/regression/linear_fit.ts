import { refuse } from "../../arguments.ts";
import { affineMap } from "../../linalg/affine_map.ts";
import type { Model } from "../learner.ts";

/** A fitted linear regression, which predicts `intercept + x · slopes`. */
export interface LinearFit extends Model {
  /** The prediction at x = 0. */
  readonly intercept: number;
  /** One coefficient a feature. */
  readonly slopes: Float64Array;
  /**
   * How many coefficients the problem determines, a fitted intercept included. If that is fewer than
   * all, the columns are collinear and `slopes` is the shortest of the equally good answers.
   */
  readonly rank: number;
}

/** Which linear regression to solve. */
export interface LinearProblem {
  /** The weight of the penalty on the squared slopes. */
  readonly lambda: number;
  /** Whether to fit an intercept. */
  readonly intercept: boolean;
}

/** The model with the given coefficients. */
export function linearFit(intercept: number, slopes: Float64Array, rank: number): LinearFit {
  return {
    intercept,
    slopes,
    rank,
    predict(x) {
      if (x.columns !== slopes.length) {
        refuse("predict", "x.columns", `${slopes.length}, as in training`, x.columns);
      }
      const predictions = new Float64Array(x.rows);
      affineMap(x, slopes, intercept, predictions);
      return predictions;
    },
  };
}
