import assert from "node:assert/strict";
import fc from "fast-check";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { dataset } from "../../datasets/dataset.ts";
import { matrix } from "../../linalg/matrix.ts";
import { Random } from "../../random/random.ts";
import { mean } from "../../statistics/summaries.ts";
import { chebyshevFeatures } from "./chebyshev_features.ts";
import { hingeMinimiser } from "./hinge_minimiser.ts";
import { maximumMargin } from "./maximum_margin.ts";
import { awkwardProblem, leastHingeLoss } from "../../../tests/support/linear_problems.ts";

const runs = { seed: 1, numRuns: 150 };

Deno.test("hingeMinimiser agrees with HiGHS, and its multipliers prove the loss", () => {
  fc.assert(
    fc.property(awkwardProblem, ({ data, intercept }) => {
      const fit = hingeMinimiser({ intercept }).fit(data), least = leastHingeLoss(data, intercept);
      assertClose([fit.loss, mean(fit.multipliers), fit.gap], [least, least, 0], 1e-7);
      assert.equal(fit.separable, least < 1e-9);
      if (fit.separable) assertClose(fit.weights, maximumMargin({ intercept }).fit(data).weights);
    }),
    runs,
  );
});

Deno.test("hingeMinimiser agrees with HiGHS on rows whose sizes span four powers of ten", () => {
  fc.assert(
    fc.property(awkwardProblem, ({ data: { x, y }, intercept }) => {
      const size = (k) => 10 ** (Math.floor(k / x.columns) % 5 - 2);
      const data = { x: { ...x, data: x.data.map((entry, k) => entry * size(k)) }, y };
      const { loss } = hingeMinimiser({ intercept }).fit(data);
      assertClose(loss, leastHingeLoss(data, intercept), 1e-6);
    }),
    runs,
  );
});

Deno.test("the least hinge loss does not depend on the features' units or offsets", () => {
  fc.assert(
    fc.property(awkwardProblem, ({ data }) => {
      const { x, y } = data, unit = (k) => 8 ** (k % x.columns % 7 - 3);
      const moved = { x: { ...x, data: x.data.map((entry, k) => (entry + 1e6) * unit(k)) }, y };
      assertClose(hingeMinimiser().fit(moved).loss, hingeMinimiser().fit(data).loss, 1e-6);
    }),
    runs,
  );
});

Deno.test("hingeMinimiser separates two rows that differ only in their small feature", () => {
  const data = dataset([[1, 99999], [2, 99999]], [-1, 1]);
  for (const intercept of [true, false]) {
    assertClose(hingeMinimiser({ intercept }).fit(data).predict(data.x), [-1, 1]);
  }
});

Deno.test("hingeMinimiser certifies 10,000 rows of 66 features", () => {
  const rng = new Random(1), points = { rows: 1e4, columns: 2, data: new Float64Array(2e4) };
  points.data.set(rng.sample(2e4, () => rng.uniform(-1, 1)));
  const y = rng.sample(1e4, () => rng.normal()).map((noise, i) =>
    Math.sign(Math.sin(5 * points.data[2 * i]) - points.data[2 * i + 1] + noise / 4)
  );
  assert.ok(hingeMinimiser().fit({ x: chebyshevFeatures(points, 10), y }).gap < 1e-8);
});

Deno.test("hingeMinimiser certifies nearly separable samples, whose weights run into millions", () => {
  const rng = new Random(1);
  for (let run = 0; run < 200; run++) {
    const y = rng.sample(100, () => rng.sign()),
      x = matrix(y.map((label) => rng.normal(label) / 4));
    // With ten changes of sign or fewer it is separable, at times only by weights past 1e10.
    const sorted = [...y.keys()].sort((a, b) => x.data[a] - x.data[b]).map((row) => y[row]);
    if (sorted.filter((label, i) => i > 0 && label !== sorted[i - 1]).length <= 10) continue;
    const fit = hingeMinimiser().fit({ x: chebyshevFeatures(x, 10), y });
    assert.ok(fit.gap < 1e-6 && !fit.separable);
  }
});

Deno.test("a feature whose squares overflow or vanish is not lost", () => {
  for (const unit of [1e300, 1e-300]) {
    const data = dataset([0, unit, 2 * unit, 3 * unit], [-1, 1, -1, 1]);
    assertClose(hingeMinimiser().fit(data).loss, 2 / 3, 1e-8);
  }
});

Deno.test("hingeMinimiser advises scaling where doubles cannot hold the answer", () => {
  const data = dataset([0, 1e-200], [-1, 1]);
  assert.throws(() => hingeMinimiser().fit(data), /Centre and scale/);
});

Deno.test("linear classifiers refuse bad labels, too many features and rows of another width", () => {
  const learner = hingeMinimiser();
  assert.throws(() => learner.fit(dataset([1, 2], [1, 0])), /"y\[1\]" must be -1 or \+1, but is 0/);
  assert.throws(() => learner.fit(dataset([new Float64Array(1001)], [1])), /at most 1000/);
  assert.throws(() => learner.fit(dataset([1], [1])).predict(matrix([[1, 2]])), /"x.columns"/);
});
