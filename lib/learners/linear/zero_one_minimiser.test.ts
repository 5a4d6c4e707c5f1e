import assert from "node:assert/strict";
import fc from "fast-check";
import { dataset, selectRows } from "../../datasets/dataset.ts";
import { zeros } from "../../linalg/matrix.ts";
import { range } from "../../statistics/sequences.ts";
import { meanLoss, zeroOneLoss } from "../losses.ts";
import { leastHingeLoss } from "../../../tests/support/linear_problems.ts";
import { zeroOneMinimiser } from "./zero_one_minimiser.ts";

const errors = (data, intercept) =>
  Math.round(
    data.y.length *
      meanLoss(zeroOneMinimiser({ intercept }).fit(data), { data, loss: zeroOneLoss }),
  );

/** The fewest rows to leave out so that HiGHS can separate the rest. */
function fewestErrors(data, intercept) {
  const all = range(0, data.y.length - 1);
  const subsets = range(1, 2 ** all.length - 1).map((mask) => all.filter((i) => mask >> i & 1));
  const largest = subsets.sort((a, b) => b.length - a.length)
    .find((rows) => leastHingeLoss(selectRows(data, rows), intercept) < 1e-9);
  return all.length - (largest?.length ?? 0);
}

Deno.test("zeroOneMinimiser agrees with HiGHS on a grid, in whole numbers and in tenths", () => {
  const coordinate = fc.integer({ min: -2, max: 2 });
  const point = fc.tuple(coordinate, coordinate, fc.constantFrom(-1, 1));
  fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 8 }), fc.boolean(), (rows, free) => {
      const y = rows.map((row) => row[2]), whole = dataset(rows.map(([u, v]) => [u, v]), y);
      const shift = free ? 0.7 : 0, fewest = fewestErrors(whole, free);
      assert.equal(errors(whole, free), fewest);
      assert.equal(
        errors(dataset(rows.map(([u, v]) => [u / 10 + shift, v * 0.3]), y), free),
        fewest,
      );
    }),
    { seed: 1, numRuns: 80 },
  );
});

Deno.test("zeroOneMinimiser refuses other dimensions and too many rows", () => {
  const learner = zeroOneMinimiser(), y = new Float64Array(3001).fill(1);
  assert.throws(() => learner.fit(dataset([1, 2], [1, 1])), /"x.columns" must be 2, but is 1/);
  assert.throws(() => learner.fit({ x: zeros(3001, 2), y }), /at most 3000, but is 3001/);
});

Deno.test("a far outlier does not hide the line that separates the other points", () => {
  const x = [[0, 0], [0, 2], [0, 5], [1, 1], [1, 3], [1, 4], [1e12, 2]];
  assert.equal(errors(dataset(x, [-1, -1, -1, 1, 1, 1, -1]), true), 1);
});
