import assert from "node:assert/strict";
import fc from "fast-check";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { dataset } from "../../datasets/dataset.ts";
import { column } from "../../linalg/matrix.ts";
import { mean } from "../../statistics/summaries.ts";
import { logisticRegression } from "./logistic_regression.ts";
import { awkwardProblem, leastHingeLoss } from "../../../tests/support/linear_problems.ts";

Deno.test("logisticRegression matches scikit-learn with no penalty", () => {
  const x = [[0, 1], [1, 3], [2, 0], [3, 2], [4, 4], [5, 1], [2, 2]];
  const fit = logisticRegression().fit(dataset(x, [-1, 1, 1, -1, 1, 1, -1]));
  assertClose([...fit.weights, fit.intercept], [0.592817616, 0.104985864, -1.276711925], 1e-7);
  assert.equal(fit.separation, "none");
});

Deno.test("the gradient vanishes, and separation is complete just when HiGHS finds it", () => {
  fc.assert(
    fc.property(awkwardProblem, ({ data, intercept }) => {
      const { x, y } = data, fit = logisticRegression({ intercept }).fit(data);
      const pulls = fit.predict(x).map((score, i) => y[i] / (1 + Math.exp(y[i] * score)));
      const gradient = fit.weights.map((_, j) => mean(column(x, j).map((v, i) => v * pulls[i])));
      assertClose([Math.hypot(...gradient), intercept ? mean(pulls) : fit.intercept], [0, 0], 1e-8);
      assert.equal(fit.separation === "complete", leastHingeLoss(data, intercept) < 1e-9);
      if (fit.separation === "complete") assert.ok(fit.loss < 1e-9);
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("rows on the separating line make the separation partial", () => {
  const fit = logisticRegression().fit(dataset([0, 1, 1, 2], [-1, -1, 1, 1]));
  assert.equal(fit.separation, "partial");
  assertClose(fit.loss, Math.LN2 / 2, 1e-9);
});

Deno.test("a distant row on its own side is not taken for separation", () => {
  const near = logisticRegression().fit(dataset([0, 1, 2, 3], [-1, 1, -1, 1]));
  const far = logisticRegression().fit(dataset([0, 1, 2, 3, 1e7], [-1, 1, -1, 1, 1]));
  assert.equal(far.separation, "none");
  assertClose(far.weights, near.weights, 1e-8);
});

Deno.test("two points get their log-odds to twelve digits", () => {
  for (let ones = 1; ones < 40; ones++) {
    const y = Array.from({ length: 80 }, (_, i) => i % 40 < (i < 40 ? 15 : ones) ? 1 : -1);
    const data = dataset(y.map((_, i) => Number(i >= 40)), y);
    const scores = logisticRegression().fit(data).predict(data.x);
    assertClose([scores[0], scores[40]], [Math.log(15 / 25), Math.log(ones / (40 - ones))], 1e-12);
  }
});
