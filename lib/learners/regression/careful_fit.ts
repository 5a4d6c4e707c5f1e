import type { Dataset } from "../../datasets/dataset.ts";
import { affineMap } from "../../linalg/affine_map.ts";
import * as svd from "../../linalg/least_norm.ts";
import { column, zeros } from "../../linalg/matrix.ts";
import { mean } from "../../statistics/summaries.ts";
import { type LinearFit, linearFit, type LinearProblem } from "./linear_fit.ts";

/** The slow route to least squares and ridge, which is right for collinear columns too. */
export function carefulFit({ x, y }: Dataset, { lambda, intercept }: LinearProblem): LinearFit {
  const { rows, columns } = x, root = Math.sqrt(lambda);
  // Ridge is least squares with one more row a slope, which asks that slope to be zero.
  const design = zeros(lambda > 0 ? rows + columns : rows, columns);
  const centres = new Float64Array(columns), scales = new Float64Array(columns);
  for (let j = 0; j < columns; j++) {
    const values = column(x, j);
    scales[j] = values.reduce((length, value) => Math.hypot(length, value), root);
    if (intercept) centres[j] = centreOf(values);
    values.forEach((value, i) => design.data[i * columns + j] = value - centres[j]);
    if (lambda > 0) design.data[(rows + j) * columns + j] = root;
  }
  const level = intercept ? centreOf(y) : 0, targets = new Float64Array(design.rows);
  targets.set(y.map((value) => value - level));
  if (lambda > 0) {
    // Residuals cannot move the answer, but their rounding errors would be divided by a tiny lambda.
    const centred = { rows, columns, data: design.data.subarray(0, rows * columns) };
    const unpenalised = svd.leastNorm(centred, targets.subarray(0, rows), scales);
    affineMap(centred, unpenalised.solution, 0, targets);
  }
  const { solution, rank } = svd.leastNorm(design, targets, scales);
  const offset = solution.reduce((rest, slope, j) => rest - slope * centres[j], level);
  return linearFit(offset, solution, intercept ? rank + 1 : rank);
}

/** The second pass removes the first one's rounding error, which would pass for a real direction. */
function centreOf(values: Float64Array): number {
  const rough = mean(values);
  return rough + mean(values.map((value) => value - rough));
}
