import assert from "node:assert/strict";
import fc from "fast-check";
import { Matrix, pseudoInverse } from "ml-matrix";
import { dataset, leastSquares, matrix, powers, Random, range, ridge } from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { carefulFit } from "./careful_fit.ts";

const rows = [[0, 1], [1, 3], [2, 2], [3, 7], [4, 4], [6, 5], [7, 9]];
const data = dataset(rows, [1, 2, 2, 6, 3, 7, 8]);

Deno.test("both routes match scikit-learn's LinearRegression and Ridge", () => {
  const cases = [
    [0, true, [0.0870910698496905, 0.4889478337754203, 0.5530503978779839]],
    [2.5, true, [0.21176808501908084, 0.4742521849739446, 0.5358007467892165]],
    [2.5, false, [0, 0.47850409993102777, 0.5677063376503957]],
  ] as const;
  for (const [lambda, intercept, expected] of cases) {
    const fits = [ridge(lambda, { intercept }).fit(data), carefulFit(data, { lambda, intercept })];
    for (const fit of fits) assertClose([fit.intercept, ...fit.slopes], expected);
  }
});

Deno.test("collinear columns give the least-norm solution and its rank", () => {
  const collinear = dataset([[1, .1, .3], [1, .2, .6], [1, .3, .9], [1, .4, 1.2]], [1, 2, 2, 4]);
  for (const intercept of [true, false]) {
    const fit = leastSquares({ intercept }).fit(collinear);
    assertClose([fit.intercept, ...fit.slopes, fit.rank], [0, 0, 0.9, 2.7, 2]);
  }
});

Deno.test("matrices of any shape and rank agree with ml-matrix's pseudo-inverse", () => {
  const size = fc.integer({ min: 1, max: 9 });
  fc.assert(
    fc.property(size, size, size, fc.integer(), (height, width, inner, seed) => {
      const rng = new Random(seed), random = () => rng.normal();
      const x = Matrix.rand(height, inner, { random }).mmul(Matrix.rand(inner, width, { random }));
      const y = Matrix.rand(height, 1, { random });
      const fit = leastSquares({ intercept: false }).fit(dataset(x.to2DArray(), y.to1DArray()));
      assertClose(fit.slopes, pseudoInverse(x, 1e-12).mmul(y).to1DArray(), 1e-7);
      assert.equal(fit.rank, Math.min(height, width, inner));
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("badly centred raw powers are fitted exactly", () => {
  const x = range(0, 19).map((i) => 404.26 + 0.011 * i), y = x.map((t) => 100 * (t - 404.36) ** 2);
  const fit = leastSquares().fit(dataset(powers(x, 2), y));
  assertClose([fit.slopes[1], fit.rank], [100, 3], 1e-7);
  assertClose(fit.predict(powers(x, 2)), y, 1e-7);
});

Deno.test("units and offsets change neither the rank nor the predictions", () => {
  const moved = dataset(rows.map(([a, b]) => [1e-12 * a, 1e9 + b, 3e9 + 3 * b]), data.y);
  const fit = leastSquares().fit(moved);
  assert.equal(fit.rank, 3);
  assertClose(fit.predict(moved.x), leastSquares().fit(data).predict(data.x), 1e-5);
});

Deno.test("a column that is constant but for rounding gets no slope", () => {
  const fit = leastSquares().fit(dataset([0.1 + 0.2, 0.3, 0.3], [1, 2, 6]));
  assertClose([fit.intercept, ...fit.slopes, fit.rank], [3, 0, 1]);
});

Deno.test("impossible requests name the argument and its value", () => {
  assert.throws(() => ridge(-1), /"lambda" must be .* but is -1/);
  const fit = leastSquares().fit;
  assert.throws(() => fit({ ...data, y: new Float64Array(2) }), /"y.length" must be 7.* is 2/);
  assert.throws(() => fit({ ...data, y: data.y.with(3, NaN) }), /"y\[3\]" .* is NaN/);
  assert.throws(() => fit(data).predict(matrix([1])), /"x.columns" must be 2.* is 1/);
});
