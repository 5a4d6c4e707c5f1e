import fc from "fast-check";
import * as assay from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { drawCounts } from "../../resampling/resample.ts";
import { plainRefitter } from "../plain_refitter.ts";

const { dataset, leastSquares, nearestNeighbours, polynomialRegression, Random, ridge } = assay;

const cases: [string, assay.Learner, number][] = [
  ["least squares", leastSquares(), 6],
  ["a line", leastSquares(), 1],
  ["least squares through the origin", leastSquares({ intercept: false }), 3],
  ["ridge", ridge(0.7), 6],
  ["a ridge line", ridge(0.7), 1],
  ["a cubic", polynomialRegression(3), 1],
  ["a ridge cubic", polynomialRegression(3, { lambda: 0.1 }), 1],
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
        const slow = plainRefitter(learner, data);
        const [fast, plain] = [learner.refitter!(data), slow].map((way) => {
          const all = new Float64Array(rows), some = new Float64Array(heldOut.length);
          way.refit(counts, all);
          const first = [...all];
          // A long run of refits changes method.
          for (let k = 0; way !== slow && k < 2 * rows; k++) way.refit(counts, all);
          const model = way.refit(counts, all);
          way.predictHeldOut!(heldOut, some);
          return [...first, ...all, ...some, ...model.predict(data.x)];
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
