import { refuse, requireAllFinite } from "../../arguments.ts";
import { type Dataset, selectRows } from "../../datasets/dataset.ts";
import type { Matrix } from "../../linalg/matrix.ts";
import type { Model } from "../learner.ts";
import { dot } from "../linear/products.ts";
import { hingeLoss } from "../losses.ts";
import type { Dual } from "./dual.ts";
import { kernelAgainst } from "./kernel_against.ts";
import type { Kernel } from "./kernels.ts";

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
export function breakTie(score: number): number {
  return Math.abs(score) < TIE ? -TIE : score;
}

/** The model for a solved dual problem. It keeps copies, so the solver can go on. */
export function svmModel(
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
    const action = "apply an SVM";
    if (x.columns !== columns) refuse(action, "x.columns", `${columns}, as in training`, x.columns);
    requireAllFinite(action, "x.data", x.data);
    const scores = new Float64Array(x.rows), values = new Float64Array(supportRows.length);
    for (let i = 0; i < x.rows; i++) {
      against(x, i, values);
      scores[i] = breakTie(dot(supportWeights, values) + offset);
    }
    return scores;
  }

  const multipliers = weights.map(Math.abs);
  return { predict, multipliers, supportRows, offset, dualObjective, dualityGap };
}
