import assert from "node:assert/strict";
import fc from "fast-check";
import { Matrix, pseudoInverse, solve } from "ml-matrix";
import {
  crossValidate,
  dataset,
  kFold,
  leastSquares,
  leaveOneOut,
  leverages,
  matrix,
  powers,
  Random,
  range,
  ridge,
  squaredLoss,
  sum,
} from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";

const rows = [[0, 1], [1, 3], [2, 2], [3, 7], [4, 4], [6, 5], [7, 9]];
const data = dataset(rows, [1, 2, 2, 6, 3, 7, 8]);

Deno.test("fits match scikit-learn's LinearRegression and Ridge", () => {
  const cases = [
    [0, true, [0.0870910698496905, 0.4889478337754203, 0.5530503978779839]],
    [2.5, true, [0.21176808501908084, 0.4742521849739446, 0.5358007467892165]],
    [2.5, false, [0, 0.47850409993102777, 0.5677063376503957]],
  ] as const;
  for (const [lambda, intercept, expected] of cases) {
    const fit = ridge(lambda, { intercept }).fit(data);
    assertClose([fit.intercept, ...fit.slopes], expected);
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

Deno.test("a line's leverage is 1/n plus the squared distance over the sum of squares", () => {
  assertClose(leverages(matrix([1, 2, 3]), matrix([2, 5])), [1 / 3, 1 / 3 + 9 / 2]);
});

Deno.test("the leverages of the training rows add up to the number of coefficients", () => {
  assertClose(sum(leverages(powers([0, 1, 3, 4, 7, 9], 3))), 4);
  assert.throws(() => leverages(matrix([[1, 2], [2, 4], [3, 6]])), /"x" must be of full rank/);
});

Deno.test("NIST's Wampler1 is fitted to 8.8 digits", () => {
  const x = range(0, 20), y = x.map((t) => sum(range(0, 5).map((k) => t ** k)));
  const { intercept, slopes } = leastSquares().fit(dataset(powers(x, 5), y));
  assertClose([intercept, ...slopes], [1, 1, 1, 1, 1, 1], 10 ** -8.8);
});

Deno.test("columns that are nearly dependent with no small pivot keep their digits", () => {
  const x = range(0, 24).map((i) => range(0, 24).map((j) => i === j ? 1 : i < j ? -1 : 0));
  const slopes = range(0, 24).map(Math.sin),
    y = x.map((row) => sum(row.map((v, j) => v * slopes[j])));
  assertClose(leastSquares({ intercept: false }).fit(dataset(x, y)).slopes, slopes, 1e-7);
});

Deno.test("ridge of any shape and rank agrees with ml-matrix on the stacked system", () => {
  const size = fc.integer({ min: 1, max: 12 }), penalty = fc.constantFrom(1e-9, 1e-3, 1, 1e6);
  fc.assert(
    fc.property(size, size, size, penalty, fc.integer(), (height, width, inner, lambda, seed) => {
      const rng = new Random(seed), random = () => rng.integer(9) - 4;
      const x = Matrix.rand(height, inner, { random }).mmul(Matrix.rand(inner, width, { random }));
      const y = x.mmul(Matrix.rand(width, 1, { random })).add(3).to1DArray();
      const stacked = x.to2DArray().map((row) => [1, ...row])
        .concat(Matrix.eye(width, width, Math.sqrt(lambda)).to2DArray().map((row) => [0, ...row]));
      const expected = solve(stacked, Matrix.columnVector([...y, ...new Float64Array(width)]));
      const fit = ridge(lambda).fit(dataset(x.to2DArray(), y));
      assertClose([fit.intercept, ...fit.slopes], expected.to1DArray(), 1e-8);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("data of any size that doubles can hold give the same fit, or a SolverError", () => {
  const shapes = [
    rows,
    rows.map(([a, b]) => [a, b, a + b]),
    rows.map((r) => range(1, 9).map((k) => Math.sin(k * r[0]))),
  ];
  for (const x of shapes) {
    const expected = leastSquares().fit(dataset(x, data.y));
    for (
      const [across, up] of [[1e200, 1e200], [1e-200, 1], [1e-90, 1e-250], [1e-160, 1e-160], [
        1e100,
        1e300,
      ]]
    ) {
      const moved = dataset(x.map((row) => row.map((v) => v * across)), data.y.map((v) => v * up));
      assertClose(leastSquares().fit(moved).slopes.map((w) => w * across / up), expected.slopes);
    }
  }
  assert.throws(() => leastSquares().fit(dataset([0, 1e-200], [0, 1e200])), {
    name: "SolverError",
  });
});

Deno.test("leverages keep their digits on raw powers far from zero", () => {
  const x = range(0, 19), far = powers(x.map((t) => t + 1000), 3);
  assertClose(leverages(far), leverages(powers(x, 3)), 1e-7);
});

Deno.test("a feature far from zero keeps its slope, however many rows there are", () => {
  const y = range(1, 50_000).map((i) => i % 100),
    fit = leastSquares().fit(dataset(y.map((v) => v + 1e15), y));
  assertClose([...fit.slopes, fit.rank], [1, 2], 1e-5);
});

Deno.test("held-out errors with collinear columns are those of plain refits", () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.integer({ min: 6, max: 30 }),
      fc.boolean(),
      (seed, n, intercept) => {
        const rng = new Random(seed);
        // Indicators of three words, a copy of a column, and a word that only the first row has.
        const x = Array.from({ length: n }, (_, i) => {
          const word = rng.integer(3), size = rng.normal();
          return [+(word === 0), +(word === 1), +(word === 2), size, 2 * size, +(i === 0)];
        });
        const data = dataset(x, rng.sample(n, () => rng.normal())),
          learner = leastSquares({ intercept });
        for (const splits of [leaveOneOut(n), kFold(n, { folds: 3 })]) {
          const [fast, plain] = [learner, { fit: learner.fit }]
            .map((each) => crossValidate(each, { data, splits, loss: squaredLoss }).error);
          assert.ok(Math.abs(fast - plain) <= 1e-7 * plain, `${fast} against ${plain}`);
        }
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});
