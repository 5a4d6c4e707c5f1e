import { requireNonNegative } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import type { Learner } from "../learner.ts";
import { plainRefitter } from "../plain_refitter.ts";
import { carefulFit } from "./careful_fit.ts";
import type { LinearFit } from "./linear_fit.ts";
import { linearRefitter } from "./linear_refitter.ts";
import { NormalEquations } from "./normal_equations.ts";

/** The form of a linear regression. */
export interface RegressionOptions {
  /** Whether to fit an intercept, which is never penalised. True by default. */
  readonly intercept?: boolean;
}

/**
 * Ordinary least squares. Collinear columns give the solution of least norm, and a lower `rank`.
 *
 * @example
 * ```ts
 * import { dataset, leastSquares } from "@assay/assay";
 *
 * const { intercept, slopes } = leastSquares().fit(dataset([0, 1, 2], [1, 3, 5]));
 * console.log(intercept.toFixed(3), slopes[0].toFixed(3)); // 1.000 2.000
 * ```
 */
export function leastSquares(options: RegressionOptions = {}): Learner<LinearFit> {
  return ridge(0, options);
}

/**
 * Ridge regression, which minimises the sum of squared residuals plus `lambda` times the sum of
 * squared slopes. Features are not rescaled, so `lambda` is scikit-learn's `alpha`.
 */
export function ridge(
  lambda: number,
  { intercept = true }: RegressionOptions = {},
): Learner<LinearFit> {
  requireNonNegative("set up ridge regression", "lambda", lambda);
  const problem = { lambda, intercept };
  function fit(data: Dataset): LinearFit {
    requireDataset("fit a regression", data);
    // Too few rows make the Gram matrix singular, and larger than the data.
    const wide = lambda === 0 && data.x.columns > data.x.rows;
    return (wide ? undefined : new NormalEquations(data, problem).fit()) ??
      carefulFit(data, problem);
  }
  return {
    fit,
    refitter(data) {
      requireDataset("fit a regression", data);
      const fallback = plainRefitter({ fit }, data);
      if (data.x.columns > data.x.rows) return fallback;
      return linearRefitter(data, { lambda, intercept, fallback, toModel: (model) => model });
    },
  };
}
