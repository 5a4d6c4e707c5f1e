import { refuse, requireAllFinite } from "../../arguments.ts";
import { cholesky, forwardSolve } from "../../linalg/cholesky.ts";
import type { Matrix } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { NormalEquations } from "./normal_equations.ts";

/**
 * The variance of least squares' prediction at each row of `at`, for training inputs `x`, a fitted
 * intercept and noise of variance 1: a'(X'X)⁻¹a. Nearly collinear columns are refused.
 */
export function leverages(x: Matrix, at: Matrix = x): Float64Array {
  const action = "find leverages", { columns } = x;
  requireAllFinite(action, "x.data", x.data);
  requireAllFinite(action, "at.data", at.data);
  if (at.columns !== columns) refuse(action, "at.columns", `${columns}, as in x`, at.columns);
  const unlabelled = { x, y: new Float64Array(x.rows) };
  const { design, centres } = new NormalEquations(unlabelled, { lambda: 0, intercept: true });
  const gram = weightedGram(design), point = new Float64Array(columns + 1);
  // With no slower route to turn to, go on while four digits remain.
  const floors = point.map((_, j) => 1e-12 * gram.data[j * gram.columns + j]);
  if (!cholesky(gram, point.length, floors)) refuse(action, "x", "of full rank", "collinear");
  const variances = new Float64Array(at.rows);
  for (let i = 0; i < at.rows; i++) {
    point[0] = 1;
    for (let j = 0; j < columns; j++) point[j + 1] = at.data[i * columns + j] - centres[j + 1];
    forwardSolve(gram, point);
    for (let j = 0; j <= columns; j++) variances[i] += point[j] * point[j];
  }
  return variances;
}
