import { refuse, requireNonNegative, requirePositive } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import type { Learner, Refitter } from "../learner.ts";
import type { Kernel } from "./kernels.ts";
import { Solver, type SolverSettings } from "./solver.ts";
import { breakTie, type SvmModel, svmModel } from "./svm_model.ts";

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
  return {
    fit(data) {
      const { solver, offset } = solveForAllRows(data, settings);
      return svmModel(data, { dual: solver.dual, kernel, offset });
    },
    refitter: (data) => warmRefitter(data, settings),
  };
}

function solveForAllRows(data: Dataset, settings: SolverSettings) {
  requireDataset(ACTION, data);
  const stray = data.y.findIndex((label) => Math.abs(label) !== 1);
  if (stray >= 0) refuse(ACTION, `y[${stray}]`, "-1 or +1", data.y[stray]);
  const solver = new Solver(data, settings);
  return { solver, offset: solver.solve(new Float64Array(data.y.length).fill(1)) };
}

/** A row that is left out has both bounds at zero. Its slope is kept up, and gives its score. */
function warmRefitter(data: Dataset, settings: SolverSettings): Refitter<SvmModel> {
  const { solver } = solveForAllRows(data, settings), { dual } = solver, { y } = data;
  const start = { weights: dual.weights.slice(), slopes: dual.slopes.slice() };
  const kept = new Float64Array(y.length);
  const score = (row: number, offset: number) => breakTie(y[row] - dual.slopes[row] + offset);

  function solve(counts: Float64Array): number {
    if (counts.length !== y.length) refuse(ACTION, "counts.length", `${y.length}`, counts.length);
    const stray = counts.findIndex((count) => !(count >= 0 && count < Infinity));
    if (stray >= 0) requireNonNegative(ACTION, `counts[${stray}]`, counts[stray]);
    if (!counts.some((count) => count > 0)) refuse(ACTION, "counts", "above 0 somewhere", "all 0");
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
      for (const row of heldOut) kept[row] = 0;
      const offset = solve(kept);
      heldOut.forEach((row, k) => predictions[k] = score(row, offset));
    },
  };
}
