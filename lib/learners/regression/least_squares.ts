import { refuse, requireInteger, requireNonNegative } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import { forwardSolve } from "../../linalg/cholesky.ts";
import {
  column,
  type Matrix,
  requireMatrix,
  row,
  transpose,
  workspace,
  zeros,
} from "../../linalg/matrix.ts";
import { dot, linearScores, norm } from "../../linalg/products.ts";
import { leastNorm, spanOf } from "../../linalg/qr.ts";
import { SolverError } from "../../solver_error.ts";
import type { Learner, Model, Refitter } from "../learner.ts";
import { withRefitter } from "../refitter.ts";
import {
  centredDesign,
  type Design,
  dualFactor,
  NormalEquations,
  solveDual,
} from "./normal_equations.ts";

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
  // No model refers to these, so each fit hands them on. A quartic on 30 rows is 1.7 times as fast.
  const spaces = {
    design: workspace(),
    whole: workspace(),
    gram: workspace(),
    misses: workspace(),
  };
  function fit(data: Dataset): LinearFit {
    requireDataset("fit a regression", data);
    const design = centredDesign(data, intercept, spaces.design);
    const wide = isWide(design), rank = wide && lambda === 0 ? design.rows : design.columns - 1;
    const solution = wide
      ? solveDual(design, lambda)
      : new NormalEquations(design, lambda, spaces).solve(spaces.misses);
    return solution ? uncentre(design, solution, rank) : fitByQr(design, lambda);
  }
  return withRefitter(fit, (data, plain) => linearRefitter(data, problem, plain, (fit) => fit));
}

/** Refits a model that is linear in `features` by the normal equations, or else by `plain`. */
export function linearRefitter<Fitted extends Model>(
  features: Dataset,
  { lambda, intercept }: { lambda: number; intercept: boolean },
  plain: Required<Refitter<Fitted>>,
  toModel: (fit: LinearFit) => Fitted,
): Refitter<Fitted> {
  let design = centredDesign(features, intercept);
  const wide = isWide(design);
  if (wide) {
    // Ridge sees only the rows' inner products, which the short rows of their factor share.
    const factor = lambda > 0 && dualFactor(design, 0)?.factor;
    if (!factor) return plain;
    for (let i = 0; i < factor.rows; i++) row(factor, i).fill(0, i + 1);
    design = centredDesign({ x: factor, y: features.y }, intercept);
  }
  const equations = new NormalEquations(design, lambda);
  if (!equations.solve()) {
    const reduced = lambda === 0 && withoutCollinear(features, design, intercept);
    if (!reduced) return plain;
    // The equations decline unless the other rows keep the rank, and then every solution agrees.
    return {
      refit: plain.refit,
      predictHeldOut(heldOut, predictions): void {
        if (!reduced.predictHeldOut(heldOut, predictions)) {
          plain.predictHeldOut(heldOut, predictions);
        }
      },
    };
  }
  return {
    refit(counts, predictions) {
      const solution = !wide && equations.refit(counts, predictions);
      return solution ? toModel(uncentre(design, solution)) : plain.refit(counts, predictions);
    },
    predictHeldOut(heldOut, predictions) {
      if (!equations.predictHeldOut(heldOut, predictions)) {
        plain.predictHeldOut(heldOut, predictions);
      }
    },
  };
}

/** The equations of a largest set of independent columns, as among the indicators of a word. */
function withoutCollinear(
  { x, y }: Dataset,
  design: Design,
  intercept: boolean,
): NormalEquations | false {
  const { vectors, noise, sizes } = featuresOf(design), { chosen } = spanOf(vectors, noise, sizes);
  if (chosen.length === 0 || chosen.length === x.columns) return false;
  const kept = zeros(x.rows, chosen.length);
  for (let i = 0; i < x.rows; i++) row(kept, i).set(chosen.map((j) => x.data[i * x.columns + j]));
  const equations = new NormalEquations(centredDesign({ x: kept, y }, intercept), 0);
  return !!equations.solve() && equations;
}

/** The model with the given coefficients. */
export function linearFit(intercept: number, slopes: Float64Array, rank: number): LinearFit {
  return { intercept, slopes, rank, predict: (x) => linearScores("predict", x, slopes, intercept) };
}

/**
 * The variance of least squares' prediction at each row of `at`, for training inputs `x`, a fitted
 * intercept and noise of variance 1: a'(X'X)⁻¹a. Collinear columns are refused.
 */
export function leverages(x: Matrix, at: Matrix = x): Float64Array {
  const action = "find leverages", { rows, columns } = x;
  requireMatrix(action, x);
  requireInteger(action, "x.rows", rows, 1);
  requireMatrix(action, at, columns);
  const design = centredDesign({ x, y: new Float64Array(rows) }, true);
  const { vectors, noise, sizes } = featuresOf(design), point = new Float64Array(columns);
  const { chosen, triangle } = spanOf(vectors, noise, sizes);
  if (chosen.length < columns) refuse(action, "x", "of full rank", "collinear");
  const found = new Float64Array(at.rows);
  for (let i = 0; i < at.rows; i++) {
    for (let k = 0; k < columns; k++) {
      point[k] = at.data[i * columns + chosen[k]] - design.centres[1 + chosen[k]];
    }
    forwardSolve(triangle, point);
    found[i] = 1 / rows + dot(point, point);
  }
  return found;
}

/** Too few rows make the Gram matrix singular, and larger than the data. */
function isWide({ rows, columns }: Design): boolean {
  return columns - 1 > rows;
}

/** The fit whose coefficients for the columns of the design, the targets apart, are `solution`. */
function uncentre(design: Design, solution: Float64Array, rank = design.columns - 1): LinearFit {
  const { centres, firstSlope } = design, last = design.columns - 1;
  const slopes = new Float64Array(last - firstSlope);
  let intercept = firstSlope ? solution[0] + centres[last] : 0;
  for (let j = firstSlope; j < last; j++) {
    intercept -= (slopes[j - firstSlope] = solution[j]) * centres[j];
  }
  // A slope that is not finite spoils the intercept too, even at a centre of 0.
  if (!Number.isFinite(intercept)) {
    throw new SolverError("Cannot fit a regression: its coefficients overflow. Scale the data");
  }
  return linearFit(intercept, slopes, rank);
}

/** The slow route, which is right for collinear and badly scaled columns too. */
function fitByQr(design: Design, lambda: number): LinearFit {
  const { vectors, noise, sizes } = featuresOf(design), last = design.columns - 1;
  const { solution, rank } = leastNorm(vectors, column(design, last), { lambda, noise, sizes });
  const padded = new Float64Array(last);
  padded.set(solution, design.firstSlope);
  return uncentre(design, padded, lambda > 0 ? last : design.firstSlope + rank);
}

/**
 * The centred features, a row each. Rounding in the sums grows with the rows, and that left by a
 * centre does not: so a centre counts once in its feature's size, and not once a row.
 */
function featuresOf(design: Design): { vectors: Matrix; noise: number; sizes: Float64Array } {
  const { rows, columns, centres, firstSlope } = design;
  const vectors = transpose(design, firstSlope, columns - 1);
  const sizes = centres.slice(firstSlope, -1)
    .map((centre, j) => Math.hypot(norm(row(vectors, j)), centre));
  if (!sizes.every((size) => size === 0 || size > 1e-308 && size < Infinity)) {
    throw new SolverError(
      "Cannot fit a regression: a feature is too large or small. Scale the data",
    );
  }
  return { vectors, noise: 8 * Number.EPSILON * Math.sqrt(rows * vectors.rows), sizes };
}
