import assert from "node:assert/strict";
import { dataset, matrix, nearestNeighbours } from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";

const rows = [[0, 1], [1, 3], [2, 2], [3, 7], [4, 4], [6, 5], [7, 9]];
const data = dataset(rows, [1, 2, 2, 6, 3, 7, 8]);

Deno.test("predictions match scikit-learn's KNeighborsRegressor", () => {
  assertClose(nearestNeighbours(3).fit(data).predict(matrix([[1, 1], [5, 6.5]])), [5 / 3, 16 / 3]);
});

Deno.test("of rows at one distance, the earlier is the nearer", () => {
  const tied = dataset([1, -1, 1, 0], [10, 20, 40, 0]);
  const predictions = [1, 2, 3].map((k) => nearestNeighbours(k).fit(tied).predict(matrix([0]))[0]);
  assert.deepEqual(predictions, [0, 5, 10]);
});

Deno.test("impossible requests name the argument and its value", () => {
  assert.throws(() => nearestNeighbours(0), /"k" .* is 0/);
  assert.throws(() => nearestNeighbours(8).fit(data), /"k" must be at most the 7 .* is 8/);
  assert.throws(() => nearestNeighbours().fit(data).predict(matrix([[1, NaN]])), /is NaN/);
});
