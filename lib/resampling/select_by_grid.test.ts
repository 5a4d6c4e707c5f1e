import assert from "node:assert/strict";
import { dataset, leaveOneOut, type Matrix, selectByGrid, squaredLoss } from "@assay/assay";

const options = {
  data: dataset([0, 1], [0, 0]),
  splits: leaveOneOut(2),
  loss: squaredLoss,
  learner: (constant: number) => ({
    fit: () => ({ predict: (x: Matrix) => new Float64Array(x.rows).fill(constant) }),
  }),
};

Deno.test("the least error wins, and every score is kept in order", () => {
  const { best, error, scores } = selectByGrid([3, -2, 4], options);
  assert.deepEqual([best, error, ...scores.map((score) => score.error)], [-2, 4, 9, 4, 16]);
});

Deno.test("the earliest wins a tie, even against a last-bit advantage", () => {
  assert.equal(selectByGrid([1, 0.1 + 0.2, 0.3], options).best, 0.1 + 0.2);
  assert.throws(() => selectByGrid([], options), /"candidates.length" .* is 0/);
});
