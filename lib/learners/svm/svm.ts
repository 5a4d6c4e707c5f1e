import { requireAllFinite, requirePositive } from "../../arguments.ts";
import { type Dataset, selectRows } from "../../datasets/dataset.ts";
import { type Matrix, requireMatrix } from "../../linalg/matrix.ts";
import { dot } from "../../linalg/products.ts";
import type { Learner, Model, Refitter } from "../learner.ts";
import { requireLabelled } from "../linear/linear_classifier.ts";
import { hingeLoss } from "../losses.ts";
import { withRefitter } from "../refitter.ts";
import { type Kernel, kernelAgainst } from "./kernels.ts";
import type { Dual } from "./smo.ts";
import { dualSolver, type SolverSettings } from "./solver.ts";

/** How an SVM is fitted. */
export interface SvmOptions {
  /** The price of each unit by which a margin falls short of 1: 1 by default. */
  readonly C?: number;
  /** How far a margin may be from what optimality asks of it: 0.001 by default, as in LIBSVM. */
  readonly tolerance?: number;
  /** The most memory for kernel values: 256 MB by default. */
  readonly cacheBytes?: number;
}

const ACTION = "fit an SVM";

/**
 * The soft-margin support vector machine, which minimises ½ ‖w‖² + C Σ hinge loss with a free
 * offset. A fit meets the optimality conditions to within `tolerance`, or throws a `SolverError`.
 * Under cross-validation the folds share kernel values, and each starts from the fit to all rows.
 *
 * @example
 * ```ts
 * import { dataset, gaussianKernel, svm } from "@assay/assay";
 *
 * const xor = dataset([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]);
 * const model = svm(gaussianKernel(2), { C: 10 }).fit(xor);
 * console.log(model.predict(xor.x).map(Math.sign)); // [-1, -1, 1, 1]
 * ```
 */
export function svm(kernel: Kernel, options: SvmOptions = {}): Required<Learner<SvmModel>> {
  const { C = 1, tolerance = 1e-3, cacheBytes = 256e6 } = options;
  requirePositive(ACTION, "C", C);
  requirePositive(ACTION, "tolerance", tolerance);
  requirePositive(ACTION, "cacheBytes", cacheBytes);
  const settings = { kernel, C, tolerance, cacheBytes };
  function fit(data: Dataset): SvmModel {
    const { solver, offset } = solveForAllRows(data, settings);
    return svmModel(data, { dual: solver.dual, kernel, offset });
  }
  return withRefitter(fit, (data) => warmRefitter(data, settings));
}

function solveForAllRows(data: Dataset, settings: SolverSettings) {
  requireLabelled(ACTION, data, Infinity);
  const solver = dualSolver(data, settings);
  return { solver, offset: solver.solve(new Float64Array(data.y.length).fill(1)) };
}

/** A row that is left out has both bounds at zero. Its slope is kept up, and gives its score. */
function warmRefitter(data: Dataset, settings: SolverSettings): Refitter<SvmModel> {
  const { solver } = solveForAllRows(data, settings), { dual } = solver, { y } = data;
  const start = { weights: dual.weights.slice(), slopes: dual.slopes.slice() };
  const kept = new Float64Array(y.length);
  const score = (row: number, offset: number) => breakTie(y[row] - dual.slopes[row] + offset);

  function solve(counts: Float64Array): number {
    dual.weights.set(start.weights);
    dual.slopes.set(start.slopes);
    return solver.solve(counts);
  }

  return {
    refit(counts, predictions) {
      const offset = solve(counts);
      for (let row = 0; row < y.length; row++) predictions[row] = score(row, offset);
      return svmModel(data, { dual, kernel: settings.kernel, offset });
    },
    predictHeldOut(heldOut, predictions) {
      kept.fill(1);
      for (let k = 0; k < heldOut.length; k++) kept[heldOut[k]] = 0;
      const offset = solve(kept);
      for (let k = 0; k < heldOut.length; k++) predictions[k] = score(heldOut[k], offset);
    },
  };
}

/** A fitted SVM. Its score at x is Σ αᵢ yᵢ k(xᵢ, x) + offset. */
export interface SvmModel extends Model {
  /** The multiplier α of each training row, from 0 to C. */
  readonly multipliers: Float64Array;
  /** The rows whose multiplier is above 0: the support vectors. */
  readonly supportRows: readonly number[];
  /** The constant in the score. Where several are optimal, the middle one. */
  readonly offset: number;
  /** The dual objective, Σ α - ½ ‖w‖², which the fit maximises. */
  readonly dualObjective: number;
  /** The primal objective less the dual one. Each is within this of the optimum. */
  readonly dualityGap: number;
}

const TIE = 1e-12;

/**
 * Far from all the data a score can be zero but for rounding, and zero is wrong for both classes.
 * Such a tie goes to class -1.
 */
function breakTie(score: number): number {
  return Math.abs(score) < TIE ? -TIE : score;
}

/** The model for a solved dual problem. It keeps copies, so the solver can go on. */
function svmModel(
  data: Dataset,
  { dual, kernel, offset }: { dual: Dual; kernel: Kernel; offset: number },
): SvmModel {
  const { weights, slopes, lower, upper } = dual, { y } = data, { columns } = data.x;
  const supportRows: number[] = [];
  let dualObjective = 0, dualityGap = 0;
  for (let i = 0; i < y.length; i++) {
    if (weights[i] !== 0) supportRows.push(i);
    dualObjective += weights[i] * (y[i] + slopes[i]) / 2;
    const shortfall = slopes[i] - offset;
    dualityGap += (upper[i] - lower[i]) * hingeLoss(y[i] - shortfall, y[i]) -
      weights[i] * shortfall;
  }
  const supportWeights = new Float64Array(supportRows.map((row) => weights[row]));
  const against = kernelAgainst(kernel, selectRows(data, supportRows).x);

  function predict(x: Matrix): Float64Array {
    requireMatrix("apply an SVM", x, columns);
    const scores = new Float64Array(x.rows), values = new Float64Array(supportRows.length);
    for (let i = 0; i < x.rows; i++) {
      against(x, i, values);
      scores[i] = breakTie(dot(supportWeights, values) + offset);
    }
    requireAllFinite("apply an SVM", "scores", scores);
    return scores;
  }

  const multipliers = weights.map(Math.abs);
  return { predict, multipliers, supportRows, offset, dualObjective, dualityGap };
}
