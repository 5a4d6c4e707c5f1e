import assert from "node:assert/strict";
import fc from "fast-check";
import * as assay from "@assay/assay";
import { assertClose } from "../../tests/support/assert_close.ts";
import { drawCounts } from "../resampling/bootstrap.ts";
import { plainRefitter } from "./refitter.ts";

const { dataset, leastSquares, nearestNeighbours, polynomialRegression, Random, ridge } = assay;

const cases: [string, assay.Learner, number][] = [
  ["least squares", leastSquares(), 6],
  ["a line", leastSquares(), 1],
  ["least squares through the origin", leastSquares({ intercept: false }), 3],
  ["ridge", ridge(0.7), 6],
  ["wide ridge", ridge(0.7), 40],
  ["wide ridge through the origin", ridge(0.01, { intercept: false }), 40],
  ["a ridge line", ridge(0.7), 1],
  ["a cubic", polynomialRegression(3), 1],
  ["a ridge cubic", polynomialRegression(3, { lambda: 0.1 }), 1],
  ["scaled ridge", assay.scaled(ridge(0.7)), 3],
  ["nearest neighbours", nearestNeighbours(2), 2],
];

for (const [name, learner, mostColumns] of cases) {
  Deno.test(`refitting ${name} equals a plain fit, with ties and collinear samples too`, () => {
    const shape = [fc.integer({ min: 4, max: 25 }), fc.integer({ min: 1, max: mostColumns })];
    fc.assert(
      fc.property(shape[0], shape[1], fc.boolean(), fc.integer(), (rows, columns, coarse, seed) => {
        const rng = new Random(seed), y = rng.sample(rows, () => rng.normal());
        const entries = rng.sample(rows * columns, () => coarse ? rng.integer(3) : rng.normal());
        const data = dataset({ rows, columns, data: entries }, y);
        const counts = drawCounts(new Float64Array(rows), rng);
        const heldOut = rng.shuffle(Int32Array.from(y.keys())).slice(0, 1 + rng.integer(rows - 2));
        const [fast, plain] = [learner.refitter!(data), plainRefitter(learner, data)].map((way) => {
          const all = new Float64Array(rows), some = new Float64Array(heldOut.length);
          const model = way.refit(counts, all);
          way.predictHeldOut!(heldOut, some);
          const one = new Float64Array(1);
          way.predictHeldOut!(heldOut.slice(0, 1), one);
          way.refit(counts, all);
          return [...all, ...some, ...one, ...model.predict(data.x)];
        });
        assertClose(fast, plain, 1e-6);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
}

Deno.test("holding out a far outlier does not cost the other rows their digits", () => {
  const data = dataset([0, 1, 2, 1e9], [1, 3, 5, 0]), prediction = new Float64Array(1);
  leastSquares().refitter!(data).predictHeldOut!(Int32Array.of(3), prediction);
  assertClose(prediction, [2e9 + 1]);
});

const withFastRoutes = [...cases.map(([, learner]) => learner), assay.svm(assay.linearKernel())];
const small = dataset([0, 1, 2, 3, 4, 5], [1, -1, 1, -1, 1, 1]);

Deno.test("a fit that replaces a learner's own is called, whatever refitter it inherits", () => {
  const fit = () => ({ predict: (x) => new Float64Array(x.rows).fill(3) });
  const options = { data: small, splits: assay.leaveOneOut(6), loss: assay.squaredLoss };
  for (const base of [...withFastRoutes, assay.scaled(leastSquares())]) {
    const heir = Object.assign(Object.create(base), { fit });
    for (const mine of [{ ...base, fit }, heir, assay.scaled({ ...base, fit })]) {
      const errors = [
        assay.crossValidate(mine, options).error,
        assay.crossValidate(mine, { ...options, trainingError: true }).error,
        assay.bootstrap(mine, { ...options, resamples: 9, rng: new Random(1) }).error,
      ];
      assertClose(errors, [8, 8, 8]);
    }
  }
});

Deno.test("every refitter refuses counts and rows that no data set has", () => {
  for (const learner of withFastRoutes) {
    const { refit, predictHeldOut } = learner.refitter!(small), into = new Float64Array(6);
    for (const count of [-1, 0, 0.5, NaN]) {
      assert.throws(() => refit(new Float64Array(6).fill(count), into), /"counts/);
    }
    for (const rows of [[], [1, 1], [6], [-1], [0, 1, 2, 3, 4, 5]]) {
      assert.throws(() => predictHeldOut!(Int32Array.from(rows), into), /"heldOut/);
    }
  }
});

Deno.test("every model refuses points that are not finite, or not a matrix of its width", () => {
  const others = [assay.nadarayaWatson({ bandwidth: 1 }), assay.logisticRegression()];
  for (const learner of [...withFastRoutes, ...others, assay.scaled(leastSquares())]) {
    const { predict } = learner.fit(small);
    assert.throws(() => predict(assay.matrix([NaN])), /is NaN/);
    assert.throws(() => predict(assay.matrix([[1, 2]])), /"x.columns" must be 1/);
    assert.throws(() => predict([[1]]), /a Matrix/);
    assert.equal(predict(assay.matrix([])).length, 0);
  }
});

Deno.test("a classifier's loss refuses a label of 0, and a mean loss refuses NaN", () => {
  for (const loss of [assay.zeroOneLoss, assay.hingeLoss, assay.logisticLoss]) {
    assert.throws(() => loss(-2, 0), /"label" must be -1 or \+1, but is 0/);
    const broken = { predict: () => new Float64Array(6).fill(NaN) };
    assert.throws(() => assay.meanLoss(broken, { data: small, loss }), /is NaN/);
  }
});
