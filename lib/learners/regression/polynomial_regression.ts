import { requireInteger } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import type { Learner, Model } from "../learner.ts";
import { plainRefitter } from "../plain_refitter.ts";
import { ridge } from "./least_squares.ts";
import type { LinearFit } from "./linear_fit.ts";
import { linearRefitter } from "./linear_refitter.ts";
import {
  evaluatePolynomial,
  requireOneVariable,
  scaledPowers,
  type Scaling,
  scalingOf,
  UNSCALED,
} from "./powers.ts";

/** A fitted polynomial in one variable. */
export interface PolynomialFit extends Model {
  /** The coefficients of 1, x, x², …. Far from x = 0, `predict` is more accurate than they are. */
  readonly coefficients: Float64Array;
  /** How many of them the problem determines. */
  readonly rank: number;
}

/**
 * Least squares on a polynomial in one variable, accurate wherever the inputs are centred. With
 * `lambda` it is ridge regression on the raw powers x, x², …, with a free intercept.
 *
 * @example
 * ```ts
 * import { dataset, matrix, polynomialRegression } from "@assay/assay";
 *
 * const parabola = polynomialRegression(2).fit(dataset([0, 1, 2, 3], [0, 1, 4, 9]));
 * console.log(parabola.predict(matrix([5]))[0].toFixed(3)); // 25.000
 * ```
 */
export function polynomialRegression(
  degree: number,
  { lambda = 0 }: { lambda?: number } = {},
): Learner<PolynomialFit> {
  requireInteger("set up polynomial regression", "degree", degree, 0);
  const linear = ridge(lambda);
  function expand(data: Dataset) {
    requireDataset("fit a polynomial", data);
    // A change of variable leaves a least-squares fit as it is, but would change the penalty.
    const scaling = lambda === 0 ? scalingOf(data.x.data) : UNSCALED;
    return {
      features: { x: scaledPowers(data.x, degree, scaling), y: data.y },
      toModel: (fit: LinearFit) => polynomialFit(fit, scaling),
    };
  }
  function fit(data: Dataset): PolynomialFit {
    const { features, toModel } = expand(data);
    return toModel(linear.fit(features));
  }
  return {
    fit,
    refitter(data) {
      const { features, toModel } = expand(data), fallback = plainRefitter({ fit }, data);
      return linearRefitter(features, { lambda, intercept: true, toModel, fallback });
    },
  };
}

function polynomialFit({ intercept, slopes, rank }: LinearFit, scaling: Scaling): PolynomialFit {
  const { centre, radius } = scaling, scaled = new Float64Array(slopes.length + 1);
  scaled[0] = intercept;
  scaled.set(slopes, 1);
  // Horner's rule on polynomials: multiply by (x - centre) / radius, then add the next term.
  const coefficients = new Float64Array(scaled.length);
  for (let term = slopes.length; term >= 0; term--) {
    for (let k = slopes.length; k > 0; k--) {
      coefficients[k] = (coefficients[k - 1] - centre * coefficients[k]) / radius;
    }
    coefficients[0] = scaled[term] - centre * coefficients[0] / radius;
  }
  return {
    coefficients,
    rank,
    predict(x) {
      requireOneVariable("predict", x);
      const predictions = new Float64Array(x.rows);
      for (let i = 0; i < x.rows; i++) {
        predictions[i] = evaluatePolynomial(scaled, (x.data[i] - centre) / radius);
      }
      return predictions;
    },
  };
}
