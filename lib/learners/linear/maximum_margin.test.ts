import assert from "node:assert/strict";
import fc from "fast-check";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { dataset } from "../../datasets/dataset.ts";
import { column, matrix } from "../../linalg/matrix.ts";
import { Random } from "../../random/random.ts";
import { sum } from "../../statistics/summaries.ts";
import { drawCorners, labelBySide } from "../../problems/cube_corners.ts";
import { maximumMargin } from "./maximum_margin.ts";
import { awkwardProblem, leastHingeLoss } from "../../../tests/support/linear_problems.ts";

/** The Karush-Kuhn-Tucker conditions, which only the optimum meets. */
function assertOptimal(data, intercept) {
  const fit = maximumMargin({ intercept }).fit(data), { multipliers, weights } = fit;
  const margins = fit.predict(data.x).map((score, i) => score * data.y[i]);
  const signed = multipliers.map((multiplier, i) => multiplier * data.y[i]);
  const tolerance = 1e-8 * (1 + sum(multipliers));
  assert.ok(margins.every((margin, i) => margin > 1 - 1e-8 && multipliers[i] >= 0));
  assertClose(sum(multipliers.map((multiplier, i) => multiplier * (margins[i] - 1))), 0, tolerance);
  const combined = weights.map((_, j) => sum(column(data.x, j).map((x, i) => x * signed[i])));
  assertClose(weights, combined, tolerance);
  assertClose(intercept ? sum(signed) : fit.intercept, 0, tolerance);
  assertClose(1 / fit.margin, Math.hypot(...weights), tolerance);
}

Deno.test("maximumMargin is optimal when HiGHS finds the data separable, and else throws", () => {
  fc.assert(
    fc.property(awkwardProblem, ({ data, intercept }) => {
      if (leastHingeLoss(data, intercept) < 1e-9) assertOptimal(data, intercept);
      else assert.throws(() => maximumMargin({ intercept }).fit(data), /no hyperplane/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("maximumMargin is optimal on corners of the cube, where ties abound", () => {
  const rng = new Random(1);
  for (let run = 0; run < 300; run++) {
    const dimension = 1 + rng.integer(24), rows = 1 + rng.integer(20 * dimension);
    const normal = rng.sample(dimension, () => rng.normal());
    assertOptimal(labelBySide(drawCorners(rng, { rows, dimension }), normal), run % 3 === 0);
  }
});

Deno.test("a point on the boundary scores exactly zero, whatever the rounding", () => {
  const fit = maximumMargin().fit(dataset([[0.1, 0.7], [0.3, 0.1]], [-1, 1]));
  assert.deepEqual([...fit.predict(matrix([[0.2, 0.4], [0.5, 0.5]]))], [0, 0]);
});
