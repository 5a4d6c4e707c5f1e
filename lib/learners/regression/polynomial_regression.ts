import { refuse, requireInteger } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import {
  fresh,
  type Matrix,
  matrix,
  type MatrixLike,
  requireMatrix,
  workspace,
} from "../../linalg/matrix.ts";
import type { Learner, Model } from "../learner.ts";
import { withRefitter } from "../refitter.ts";
import { type LinearFit, linearRefitter, ridge } from "./least_squares.ts";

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
  const linear = ridge(lambda), powersSpace = workspace();
  function expand(data: Dataset, space = fresh) {
    requireDataset("fit a polynomial", data);
    // A change of variable leaves a least-squares fit as it is, but would change the penalty.
    const scaling = lambda === 0 ? scalingOf(data.x.data) : UNSCALED;
    return {
      features: { x: scaledPowers(data.x, degree, scaling, space), y: data.y },
      toModel: (fit: LinearFit) => polynomialFit(fit, scaling),
    };
  }
  function fit(data: Dataset): PolynomialFit {
    const { features, toModel } = expand(data, powersSpace);
    return toModel(linear.fit(features));
  }
  return withRefitter(fit, (data, plain) => {
    const { features, toModel } = expand(data);
    return linearRefitter(features, { lambda, intercept: true }, plain, toModel);
  });
}

function polynomialFit({ intercept, slopes, rank }: LinearFit, scaling: Scaling): PolynomialFit {
  const { centre, radius } = scaling, scaled = new Float64Array(slopes.length + 1);
  scaled[0] = intercept;
  for (let k = 0; k < slopes.length; k++) scaled[k + 1] = slopes[k];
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
      requireMatrix("predict", x, 1);
      const predictions = new Float64Array(x.rows);
      for (let i = 0; i < x.rows; i++) {
        predictions[i] = evaluatePolynomial(scaled, (x.data[i] - centre) / radius);
      }
      return predictions;
    },
  };
}

/** The polynomial features x, x², …, x^degree of one variable. The constant is left to the intercept. */
export function powers(x: MatrixLike, degree: number): Matrix {
  requireInteger("take powers", "degree", degree, 0);
  return scaledPowers(matrix(x), degree, UNSCALED);
}

/** The change of variable t = (x - centre) / radius. */
export interface Scaling {
  readonly centre: number;
  readonly radius: number;
}

const UNSCALED: Scaling = { centre: 0, radius: 1 };

/** The scaling that maps the values onto [-1, 1], where powers are far from collinear. */
export function scalingOf(values: Float64Array): Scaling {
  let low = Infinity, high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return { centre: low / 2 + high / 2, radius: high / 2 - low / 2 || 1 };
}

/** The powers 1 to `degree` of the scaled variable. */
export function scaledPowers(
  x: Matrix,
  degree: number,
  { centre, radius }: Scaling,
  space = fresh,
): Matrix {
  requireOneVariable("take powers", x);
  requireMatrix("take powers", x);
  const data = space(x.rows * degree);
  for (let i = 0, next = 0; i < x.rows; i++) {
    const t = (x.data[i] - centre) / radius;
    for (let k = 0, power = 1; k < degree; k++) data[next++] = power *= t;
    if (Math.abs(data[next - 1]) === Infinity) {
      refuse("take powers", "x", `small enough to raise to the power ${degree}`, x.data[i]);
    }
  }
  return { rows: x.rows, columns: degree, data };
}

/** Refuses a matrix of more than one column. */
export function requireOneVariable(action: string, { columns }: Matrix): void {
  if (columns !== 1) refuse(action, "x.columns", "1, for a polynomial in one variable", columns);
}

/** c[0] + c[1] t + c[2] t² + …, by Horner's rule. */
export function evaluatePolynomial(coefficients: Float64Array, t: number): number {
  let total = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) total = total * t + coefficients[k];
  return total;
}
